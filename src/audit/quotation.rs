//! Quoted speech, compared with its source word for word.

use std::ops::Range;

use crate::text::{Cues, Run, difference, is_stop_word, language, quantities, words};

const SHORTEST_QUOTATION: usize = 3;
/// After these, quote marks hold a name or a term at arm's length.
const NAMING: &str = "so called|known as|dubbed|titled|entitled|named|headlined|term|phrase";
const TRANSLATING: &str =
    "translat*|interpreter|speaking in|said in french|said in german|said in spanish";
const FILLERS: &str = "um|umm|uh|er|erm|ah|hmm";
/// A speaker who starts again drops at most so many words.
const LONGEST_RESTART: usize = 4;

/// The words between quote marks, in bytes. A quotation that runs on has no closing mark.
pub fn quoted_spans(text: &str) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let mut open: Option<(usize, bool)> = None;
    for (at, mark) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + mark.len_utf8()..]);
        let is_single = matches!(mark, '\'' | '‘' | '’');
        let opens = !before.ends_with(char::is_alphanumeric) && !after.starts_with(' ');
        match (open, mark) {
            (None, '"' | '“' | '«' | '„') if opens || mark != '"' => {
                open = Some((text.len() - after.len(), false))
            }
            (None, '\'' | '‘') if opens && after.starts_with(char::is_alphabetic) => {
                open = Some((text.len() - after.len(), true));
            }
            (Some((start, false)), '"' | '”' | '»') => {
                spans.push(start..at);
                open = None;
            }
            (Some((start, false)), '“') if text[..start].ends_with('„') => {
                spans.push(start..at);
                open = None;
            }
            (Some((start, true)), _) if is_single && closes_single(before, after) => {
                spans.push(start..at);
                open = None;
            }
            _ => {}
        }
    }
    spans.extend(open.filter(|(_, is_single)| !is_single).map(|(start, _)| start..text.len()));
    spans
}

/// An apostrophe stands inside a word, or after a plural while a closing mark is still to come.
fn closes_single(before: &str, after: &str) -> bool {
    let is_closed_later = [",'", ".'", ",’", ".’"].iter().any(|end| after.contains(end));
    let is_apostrophe =
        after.starts_with(char::is_alphanumeric) || (before.ends_with('s') && is_closed_later);
    !is_apostrophe
}

/// Whether these quoted words are given as someone's own, in the language in which they were said.
/// Titles, scare quotes and translations are not.
pub fn is_verbatim_speech(sentence: &str, quoted: &Range<usize>) -> bool {
    let inside: Vec<_> = words(&sentence[quoted.clone()]).collect();
    let is_title = inside
        .iter()
        .all(|word| !word.text.starts_with(char::is_lowercase) || is_stop_word(word.text))
        && inside.iter().filter(|word| word.is_capitalised()).count() > 1;
    let lead: Vec<_> = words(&sentence[..quoted.start]).map(|word| word.text).collect();
    let lead = Cues::of(&lead[lead.len().saturating_sub(2)..].join(" "));
    let outside = Cues::of(&[&sentence[..quoted.start], &sentence[quoted.end..]].join(" "));
    inside.len() >= SHORTEST_QUOTATION
        && !is_title
        && !lead.any(NAMING)
        && !outside.any(TRANSLATING)
}

/// The source's words that a quotation was taken from.
#[derive(Debug, PartialEq)]
pub struct Original {
    /// In bytes of the source.
    pub span: Range<usize>,
    /// Empty if they are the same, but for fillers, and brackets and ellipses that keep the meaning.
    pub difference: Vec<Run>,
    /// How many of the quotation's words it has.
    pub shared: usize,
}

#[derive(Clone)]
struct Token {
    plain: String,
    span: Range<usize>,
}

/// `None` if the source has nothing like these words.
pub fn original(quoted: &str, source: &str) -> Option<Original> {
    let pieces = pieces(quoted);
    let (ours, theirs) = (pieces.concat(), tokens(source, 0));
    if let Some(span) = find_pieces(&pieces, &theirs, source) {
        return Some(Original { span, difference: Vec::new(), shared: ours.len() });
    }
    let (places, shared) = closest_run(&ours, &theirs)?;
    let theirs = &theirs[places];
    let span = theirs.first()?.span.start..theirs.last()?.span.end;
    let is_translation = language(source) != language(quoted) && ours.len() > 2 * LONGEST_RESTART;
    let has_substance = ours
        .iter()
        .any(|it| !is_stop_word(&it.plain) && theirs.iter().any(|other| other.plain == it.plain));
    if 2 * shared < ours.len() || shared < 2 || !has_substance || is_translation {
        return None;
    }
    fn shown<'a>(tokens: &'a [Token], text: &'a str) -> Vec<(&'a str, &'a str)> {
        tokens.iter().map(|it| (it.plain.as_str(), &text[it.span.clone()])).collect()
    }
    Some(Original {
        span,
        difference: difference(&shown(&ours, quoted), &shown(theirs, source)),
        shared,
    })
}

/// Without fillers. An amount is one token, since house style may print "ten per cent" as "10%".
fn tokens(text: &str, offset: usize) -> Vec<Token> {
    let mut amounts = quantities(text).into_iter().peekable();
    let mut all: Vec<Token> = Vec::new();
    let mut taken = 0;
    for word in words(text).filter(|word| !Cues::of(word.text).any(FILLERS)) {
        let (plain, span) = match amounts.next_if(|amount| amount.span.start < word.span().end) {
            Some(it) => (format!("{:?} {} {:?}", it.bound, it.value, it.unit), it.span),
            None if word.start < taken => continue,
            None => (word.text.to_lowercase().replace('’', "'"), word.span()),
        };
        taken = span.end;
        all.push(Token { plain, span: offset + span.start..offset + span.end });
    }
    all
}

/// The runs of words between ellipses and brackets.
fn pieces(quoted: &str) -> Vec<Vec<Token>> {
    let (mut all, mut start, mut is_inserted) = (Vec::new(), 0, false);
    let ends = quoted.char_indices().filter(|&(at, c)| {
        matches!(c, '[' | ']' | '…')
            || quoted[at..].starts_with("...")
            || quoted[at..].starts_with(". . .")
    });
    for (at, mark) in ends.chain([(quoted.len(), '…')]) {
        if !is_inserted {
            all.push(tokens(&quoted[start..at], start));
        }
        is_inserted = mark == '[' || (is_inserted && mark != ']');
        start = at + mark.len_utf8();
    }
    all.retain(|piece| !piece.is_empty());
    all
}

fn find_pieces(pieces: &[Vec<Token>], theirs: &[Token], source: &str) -> Option<Range<usize>> {
    let first = pieces.first()?;
    let whole_from = |start: usize| {
        let mut next = run_from(first, theirs, start, source)?;
        for piece in &pieces[1..] {
            let (at, end) = (next..theirs.len())
                .find_map(|at| Some((at, run_from(piece, theirs, at, source)?)))?;
            let left_out = Cues::of(&source[theirs[next - 1].span.end..theirs[at].span.start]);
            if left_out.is_negative() || left_out.any("unless|if|only|except") {
                return None;
            }
            next = end;
        }
        Some(theirs[start].span.start..theirs[next - 1].span.end)
    };
    (0..theirs.len()).find_map(whole_from)
}

/// Where the piece ends, if it starts here. The speaker's stumbles may be left out.
fn run_from(piece: &[Token], theirs: &[Token], start: usize, source: &str) -> Option<usize> {
    let mut next = start;
    for (index, wanted) in piece.iter().enumerate() {
        let is_stumble = |&length: &usize| {
            let skipped = &theirs[next..next + length];
            let plain =
                |tokens: &[Token]| tokens.iter().map(|it| it.plain.clone()).collect::<Vec<_>>();
            let is_set_off = source[theirs[next - 1].span.end..].starts_with([',', '-', '—']);
            let is_repeat =
                next >= start + length && plain(&theirs[next - length..next]) == plain(skipped);
            let is_tic =
                matches!(plain(skipped).join(" ").as_str(), "you know" | "i mean" | "like");
            is_repeat || (is_set_off && is_tic)
        };
        let longest = if index == 0 { 0 } else { LONGEST_RESTART };
        let fits =
            |&length: &usize| theirs.get(next + length).is_some_and(|it| it.plain == wanted.plain);
        next += 1 + (0..=longest).filter(fits).find(|length| *length == 0 || is_stumble(length))?;
    }
    Some(next)
}

/// The run of the source that is most like the quotation, by local alignment, and the words they share.
fn closest_run(ours: &[Token], theirs: &[Token]) -> Option<(Range<usize>, usize)> {
    #[derive(Clone, Copy, Default)]
    struct Path {
        score: i32,
        shared: usize,
        /// Where it starts in each text.
        from: (usize, usize),
    }
    let mut best = (Path::default(), (0, 0));
    let mut above = vec![Path::default(); theirs.len() + 1];
    for (row, word) in ours.iter().enumerate() {
        let mut paths = vec![Path::default()];
        for (column, other) in theirs.iter().enumerate() {
            let lessened = |path: Path| Path { score: (path.score - 1).max(0), ..path };
            let diagonal = match above[column] {
                path if word.plain != other.plain => lessened(path),
                Path { score: 0, .. } => Path { score: 3, shared: 1, from: (row, column) },
                path => Path { score: path.score + 3, shared: path.shared + 1, ..path },
            };
            let ways = [lessened(above[column + 1]), lessened(paths[column]), diagonal];
            let path = ways.into_iter().max_by_key(|path| path.score)?;
            if path.score > best.0.score {
                best = (path, (row + 1, column + 1));
            }
            paths.push(path);
        }
        above = paths;
    }
    // Words that differ at either end have their counterparts too.
    let (Path { shared, from, .. }, to) = best;
    Some((from.1.saturating_sub(from.0)..(to.1 + ours.len() - to.0).min(theirs.len()), shared))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::Side;

    fn changes(quoted: &str, source: &str) -> Option<Vec<String>> {
        let runs = original(quoted, source)?.difference.into_iter();
        let sign = |side| if side == Side::Draft { '+' } else { '-' };
        Some(
            runs.filter(|it| it.side != Side::Both)
                .map(|it| format!("{}{}", sign(it.side), it.text))
                .collect(),
        )
    }

    #[test]
    fn a_quotation_may_be_trimmed_and_tidied_but_not_turned() {
        let source = "We will not, whatever it costs, close it. It's, um, it's ten per cent, you know, of our, our budget.";
        for fair in ["We will not … close [the library].", "It’s 10% of our budget", "we will not"]
        {
            assert_eq!(changes(fair, source).unwrap(), [""; 0], "{fair}");
        }
        assert_eq!(changes("We will ... close it.", source).unwrap(), ["-not whatever it costs"]);
        assert_eq!(changes("whatever it takes", source).unwrap(), ["+takes", "-costs"]);
        assert_eq!(changes("Nobody asked for a new bridge.", source), None);
    }

    #[test]
    fn titles_scare_quotes_and_translations_are_no_speech() {
        let is_speech = |sentence| is_verbatim_speech(sentence, &quoted_spans(sentence)[0]);
        assert!(is_speech("Reck called it \"a waste of money\"."));
        assert!(is_speech("'The councillors' plan isn't ready,' Reck said."));
        assert!(!is_speech("Reck wrote \"The Road to Osk\" in 1990."));
        assert!(!is_speech("Reck runs the so-called “bridge to nowhere”."));
        assert!(!is_speech("\"We will not pay,\" Reck said through an interpreter."));
    }
}
