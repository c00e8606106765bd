//! Each name of a sentence, beside the sources' spelling of it.

use std::collections::{BTreeMap, BTreeSet};

use crate::audit::{name_spans, name_words};
use crate::draft::Kind;
use crate::draft::lines::Lines;
use crate::draft::note::{Comparison, Note, Remark};
use crate::draft::people::is_title_word;
use crate::text::{Cues, Word, stem, words};

const CALENDAR: &str = "monday|tuesday|wednesday|thursday|friday|saturday|sunday|christmas|easter|thanksgiving|photo|caption|picture";

/// How the sources write their names.
#[derive(Default)]
pub struct Spellings {
    /// Each word with a capital, in lower case, with its first line and its form there.
    forms: BTreeMap<String, (usize, String)>,
    /// Those that stand side by side.
    neighbours: BTreeSet<(String, String)>,
}

fn bare(word: &str) -> &str {
    word.trim_end_matches("'s").trim_end_matches("’s")
}

fn plain(word: &str) -> String {
    bare(word).to_lowercase().replace('’', "'")
}

impl Spellings {
    pub fn of(lines: &Lines) -> Self {
        let mut all = Self::default();
        for (index, line) in lines.all.iter().enumerate() {
            let document = &line.found.passage.document;
            let is_first =
                index == 0 || lines.all[index - 1].found.passage.document.id != document.id;
            let labels = [Some(&document.title), document.source.as_ref()]
                .into_iter()
                .flatten()
                .chain(document.authors.iter().flatten());
            for text in [Some(&line.text), line.speaker.as_ref()]
                .into_iter()
                .flatten()
                .chain(labels.filter(|_| is_first))
            {
                let named: Vec<_> = words(text).filter(Word::is_capitalised).collect();
                for word in &named {
                    all.forms
                        .entry(plain(word.text))
                        .or_insert_with(|| (index, bare(word.text).to_owned()));
                }
                let adjacent =
                    named.windows(2).filter(|pair| &text[pair[0].span().end..pair[1].start] == " ");
                all.neighbours
                    .extend(adjacent.map(|pair| (plain(pair[0].text), plain(pair[1].text))));
            }
        }
        all
    }

    /// "European" vouches for "Europe".
    fn has_longer(&self, word: &str) -> bool {
        let next = self.forms.range(word.to_owned()..).next();
        word.len() > 4
            && next.is_some_and(|(it, _)| it.starts_with(word) && it.len() <= word.len() + 3)
    }

    /// The source's word that this one was meant to be. The word before or after it vouches for more.
    fn meant(&self, word: &str, beside: [Option<String>; 2]) -> Option<(&(usize, String), Remark)> {
        let [before, after] = beside;
        let is_vouched = |other: &String| {
            before.clone().is_some_and(|it| self.neighbours.contains(&(it, other.clone())))
                || after.clone().is_some_and(|it| self.neighbours.contains(&(other.clone(), it)))
        };
        let length = word.chars().count();
        let scored = self
            .forms
            .iter()
            .filter(|(other, _)| other.len().abs_diff(word.len()) <= 3)
            .filter_map(|(other, form)| {
                let distance = strsim::damerau_levenshtein(word, other);
                let is_derived = word.starts_with(other.as_str()) || other.starts_with(word);
                let most = match () {
                    () if distance > 3 => 0,
                    () if is_vouched(other) => (length / 2).min(3),
                    () if is_derived || word.chars().next() != other.chars().next() => 0,
                    () => usize::from(length >= 5) + usize::from(length >= 8),
                };
                (distance <= most).then_some((distance, form))
            });
        let misspelt =
            scored.min_by_key(|(distance, _)| *distance).map(|(_, form)| (form, Remark::Misspelt));
        misspelt.or_else(|| {
            let mut first_names = self.neighbours.iter().filter(|(first, last)| {
                Some(last) == after.as_ref()
                    && !is_title_word(first)
                    && !name_words(first).is_empty()
            });
            Some((
                self.forms.get(&first_names.next().filter(|_| before.is_none())?.0)?,
                Remark::Differs,
            ))
        })
    }
}

pub fn compare(comparison: Comparison, spellings: &Spellings) -> Vec<Note> {
    let Comparison { statement, index, lines, near } = comparison;
    let text = &statement.text;
    let mut notes = Vec::new();
    for span in name_spans(text).into_iter().filter(|it| !statement.is_quoted(it.start)) {
        let is_telling = |word: &Word| {
            word.is_capitalised()
                && !is_title_word(word.text)
                && !Cues::of(bare(word.text)).any(CALENDAR)
                && !name_words(word.text).is_empty()
        };
        let own: Vec<_> =
            words(text).filter(|it| span.contains(&it.start)).filter(is_telling).collect();
        let opens = own.len() == 1 && !text[..span.start].contains(char::is_alphanumeric);
        let is_person = statement.people.contains(&span);
        let is_spelt = |word: &Word| spellings.forms.contains_key(&plain(word.text));
        let is_known = |word: &Word| {
            is_spelt(word)
                || index.has_term(&stem(word.text))
                || spellings.has_longer(&plain(word.text))
        };
        // "Kearsley" and "Kearsly" have one stem, and so do "Service" and "Services".
        let is_doubted = |word: &Word| if is_person { !is_spelt(word) } else { !is_known(word) };
        let wrong =
            own.iter().enumerate().filter(|(_, word)| is_doubted(word)).find_map(|(at, word)| {
                let beside = [at.checked_sub(1), Some(at + 1)]
                    .map(|it| own.get(it?).map(|it| plain(it.text)));
                let ((line, form), remark) = spellings.meant(&plain(word.text), beside)?;
                let is_likely = if remark == Remark::Differs {
                    is_person
                } else {
                    !(opens || statement.is_in_title_case)
                        || (word.text.len() >= 7
                            && !index.has_term(&plain(word.text))
                            && strsim::damerau_levenshtein(word.text, form) == 1)
                };
                let span = word.start..word.start + bare(word.text).len();
                is_likely.then(|| {
                    Note::new(Kind::Name, remark, span).beside(form).citing_line(lines, *line)
                })
            });
        let found = own.iter().rev().find(|it| is_known(it)).and_then(|word| {
            let with_it = index.lines_with(&stem(word.text)).iter().copied();
            let nearest =
                with_it.max_by(|a, b| near.overlap(*a).total_cmp(&near.overlap(*b)).then(b.cmp(a)));
            nearest.or(spellings.forms.get(&plain(word.text)).map(|(line, _)| *line))
        });
        let note = |remark| Note::new(Kind::Name, remark, span.clone());
        notes.extend(match (wrong, found) {
            (Some(wrong), _) => Some(wrong),
            _ if own.is_empty() || statement.is_in_title_case || (opens && !is_person) => None,
            (None, Some(line)) if !is_person || own.iter().all(is_known) => {
                let forms = own
                    .iter()
                    .filter_map(|it| spellings.forms.get(&plain(it.text)))
                    .map(|(_, form)| form.as_str());
                let forms = forms.collect::<Vec<_>>().join(" ");
                (!forms.is_empty())
                    .then(|| note(Remark::Agrees).beside(forms).citing_line(lines, line))
            }
            _ => Some(note(Remark::NotFound)),
        });
    }
    notes
}
