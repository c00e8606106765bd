//! The job that a sentence gives someone, beside the one that the sources give.

use std::ops::Range;

use crate::draft::Kind;
use crate::draft::note::{Comparison, Note, Remark};
use crate::draft::people::{GRADES, ROLES, bare_name};
use crate::text::{Cues, is_stop_word, words};

const SHORT_FORMS: [(&str, &str); 3] = [
    ("ceo", "chief executive officer"),
    ("cfo", "chief financial officer"),
    ("coo", "chief operating officer"),
];
/// Reporters swap these freely: "finance chief", "head of finance".
const LOOSE: &str = "chief|head|leader|offic|boss";
const REACH: usize = 9;

/// The first letters of each word, so that "finance" is "financial" and "chair" is "chairwoman".
fn roots(title: &str) -> Vec<String> {
    let spelt = SHORT_FORMS.iter().fold(title.to_lowercase(), |title, (short, long)| {
        if Cues::of(&title).any(short) { format!("{title} {long}") } else { title }
    });
    let own = words(&spelt)
        .filter(|it| !is_stop_word(it.text) && !it.text.ends_with("'s") && it.text.len() > 3);
    own.map(|it| it.text.chars().take(5).collect()).collect()
}

/// The words that describe whoever is named here: those that follow after a comma or in brackets,
/// or else those that lead up to the name.
fn title_at(text: &str, name: &Range<usize>) -> Option<Range<usize>> {
    let (before, after) = (&text[..name.start], &text[name.end..]);
    let has_role = |span: &Range<usize>| Cues::of(&text[span.clone()]).any(ROLES);
    let start = name.end + after.len()
        - after.trim_start_matches([',', ' ', '(', '\n', '|', '-', '–']).len();
    let is_set_off = text[name.end..start].contains([',', '(', '\n', '|', '-', '–']);
    let stops: &[char] = if text[name.end..start].contains('(') {
        &[')', '\n']
    } else {
        &[',', ';', '.', ':', '\n', '(']
    };
    let rest = text[start..].split(stops).next()?;
    let is_clause =
        Cues::of(rest).position("said|says|told|and|but|who|was|is|has|had|will") == Some(0);
    let following = words(rest)
        .take(REACH)
        .last()
        .map(|last| start..start + last.span().end)
        .filter(|_| is_set_off && !is_clause);
    let lead = before.trim_end_matches([',', ' ']);
    let phrase = lead
        .rfind([',', ';', '.', ':', '\n', '"', '”', '('])
        .map_or(0, |at| text.ceil_char_boundary(at + 1));
    let own: Vec<_> = words(&lead[phrase..]).collect();
    let is_boundary = |it: &&crate::text::Word| {
        Cues::of(it.text).any("said|says|told|by|to|with|from|that|asked|when|but")
    };
    let first = own.iter().rev().take(REACH - 3).take_while(|it| !is_boundary(it)).last();
    let leading = first.map(|first| phrase + first.start..lead.len());
    let ends_in_role = own.iter().rev().take(3).any(|it| Cues::of(it.text).any(ROLES));
    leading
        .filter(|it| has_role(it) && ends_in_role)
        .filter(|_| before.len() == lead.len() + 1 || !following.as_ref().is_some_and(has_role))
        .or(following.filter(has_role))
}

pub fn compare(comparison: Comparison) -> Vec<Note> {
    let Comparison { statement, index, lines, .. } = comparison;
    let text = &statement.text;
    let note = |name: &Range<usize>| {
        let name = bare_name(text, name);
        let span = title_at(text, &name)?;
        let (surname, ours) = (words(&text[name.clone()]).last()?.text, roots(&text[span.clone()]));
        let titles = index.lines_with(&crate::text::stem(surname)).iter().filter_map(|&line| {
            let (source, within) =
                (&lines.all[line].found.passage.document.text, &lines.all[line].span);
            let mentions = crate::audit::name_spans(&source[within.clone()])
                .into_iter()
                .map(|it| within.start + it.start..within.start + it.end);
            let mut own = mentions
                .filter(|it| source[it.clone()].to_lowercase().ends_with(&surname.to_lowercase()));
            let title = own.find_map(|it| title_at(source, &bare_name(source, &it)))?;
            Some((line, &source[title]))
        });
        let titles: Vec<_> = titles.collect();
        let theirs: Vec<_> = titles.iter().flat_map(|(_, title)| roots(title)).collect();
        let shared = |title: &str| roots(title).iter().filter(|it| ours.contains(it)).count();
        let &(line, title) = titles.iter().rev().max_by_key(|(_, title)| shared(title))?;
        let is_loose = |root: &&String| LOOSE.split('|').any(|it| it.starts_with(root.as_str()));
        let graded = |title: &str| Cues::of(title).any(GRADES);
        // The word that tells this job from the next: its role, or the one that stands before that.
        let own: Vec<_> = words(&text[span.clone()]).map(|it| it.text).collect();
        let is_role = |at: usize| own.get(at).is_some_and(|it| Cues::of(it).any(ROLES));
        let is_key = |at: &usize| {
            is_role(*at)
                || (is_role(at + 1)
                    && (at.checked_sub(1).is_some_and(is_role)
                        || own[at + 1].eq_ignore_ascii_case("director")))
                || (*at >= 2
                    && is_role(at - 2)
                    && matches!(own[at - 1], "of" | "for")
                    && own[*at].starts_with(char::is_lowercase))
        };
        let keys: Vec<_> = (0..own.len()).filter(is_key).flat_map(|at| roots(own[at])).collect();
        let lacks = keys.iter().filter(|it| !is_loose(it)).any(|it| !theirs.contains(it));
        let has_other = roots(title).iter().filter(|it| !is_loose(it)).any(|it| !ours.contains(it));
        let differs = (lacks && has_other)
            || (graded(title) != graded(&text[span.clone()]) && shared(title) > 0);
        let remark = if differs { Remark::Differs } else { Remark::Agrees };
        (differs || shared(title) > 0)
            .then(|| Note::new(Kind::Title, remark, span).beside(title).citing_line(lines, line))
    };
    statement.people.iter().filter_map(note).collect()
}
