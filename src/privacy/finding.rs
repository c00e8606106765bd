//! Finds the names in texts: the tagger's, and those that a title or a speaker's label gives away.

use std::ops::Range;

use super::atoms::{Atom, atoms, decoded, gap};
use super::contacts::emails;
use super::name::{HONORIFICS, Name, NameKind, PREMISES, is_particle, is_title, tidied};
use super::pseudonym::pseudonyms;
use super::visible::Visible;
use crate::host::{Failure, FailureKind, Result};
use crate::models::{EntityKind, Models, Tagging};
use crate::text::{WordSet, is_stop_word, sentences};

/// About a second of the tagger's time, after which a job can be cancelled or make way.
const PART_BYTES: usize = 2000;
const MOST_WORDS: usize = 6;
/// What transcripts and Plumbline's own roles write where a name could stand.
static NOBODY: WordSet = WordSet::new(
    "ah crosstalk empiricist er erm hm hmm inaudible interviewee interviewer llm mhm mm moderator \
     oh ok okay participant philosopher proponent researcher respondent transcriber transcript uh \
     um yeah yep",
);

/// One call's worth of text for the tagger.
pub struct Part {
    pub text: String,
    /// It was made from a file's name or an address, whose capitals are a guess.
    is_label: bool,
}

pub fn parts(text: &str) -> Vec<Part> {
    let text = &*Visible::new(text, "").text;
    let is_label = !text.trim().contains(char::is_whitespace) || text.starts_with(['/', '\\']);
    if is_label && text.contains(['_', '-', '.', '/', '\\']) && text.len() <= PART_BYTES {
        let label = Part { text: label_as_words(text), is_label };
        let plain =
            (!text.contains(['/', '\\'])).then(|| Part { text: text.into(), is_label: false });
        return plain.into_iter().chain([label]).filter(has_word).collect();
    }
    let starts: Vec<_> = sentences(text).into_iter().map(|sentence| sentence.start).collect();
    let (mut parts, mut start) = (Vec::new(), 0);
    while start < text.len() {
        let limit = text.floor_char_boundary(start + PART_BYTES);
        let sentence = starts[..starts.partition_point(|&at| at <= limit)].last().copied();
        let space = text[start..limit].rfind(char::is_whitespace).map(|at| start + at);
        let cut = [sentence, space].into_iter().flatten().find(|&at| at > start);
        let end = cut.filter(|_| limit < text.len()).unwrap_or(limit);
        parts.push(Part { text: text[start..end].to_owned(), is_label: false });
        start = end;
    }
    parts.retain(has_word);
    parts
}

fn has_word(part: &Part) -> bool {
    atoms(&part.text).iter().any(|atom| atom.is_word() && !atom.is_initial())
}

/// `/notes/jane_okafor.docx` as "Jane Okafor".
fn label_as_words(label: &str) -> String {
    let label = decoded(label);
    let last = label.trim_end_matches('/').rsplit(['/', '\\']).next().unwrap_or_default();
    let stem = last.rsplit_once('.').map_or(last, |(stem, _)| stem);
    let words = atoms(stem).into_iter().flat_map(|atom| atom.humps(stem)).filter(Atom::is_word);
    let capitalised = words.map(|atom| {
        let mut letters = stem[atom.span].chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    });
    capitalised.collect::<Vec<_>>().join(" ")
}

pub async fn find(models: &dyn Models, part: &Part) -> Result<Vec<Name>> {
    let tagging = models.tag(std::slice::from_ref(&part.text)).await.map_err(unsent)?.pop();
    let tagging = tagging.ok_or_else(|| unsent(Failure::internal("the tagger gave no answer")))?;
    let mut names = TaggedText { text: &part.text, atoms: atoms(&part.text), tagging }.names();
    names.retain(|name| !part.is_label || name.kind == NameKind::Person);
    Ok(names)
}

fn unsent(cause: Failure) -> Failure {
    let message = format!("The name tagger could not run, so nothing was sent. {}", cause.message);
    Failure { kind: FailureKind::Model, message, ..cause }
}

struct TaggedText<'a> {
    text: &'a str,
    atoms: Vec<Atom>,
    tagging: Tagging,
}

impl TaggedText<'_> {
    fn names(&self) -> Vec<Name> {
        let mut people = self.tagged(EntityKind::Person);
        let patterns = (0..self.atoms.len()).flat_map(|at| [self.titled(at), self.speaker(at)]);
        people.extend(patterns.flatten());
        people.sort_by_key(|span| span.start);
        people.dedup_by(|next, kept| {
            let overlaps = next.start < kept.end;
            kept.end = if overlaps { kept.end.max(next.end) } else { kept.end };
            overlaps
        });
        let mut organizations = self.tagged(EntityKind::Organization);
        for premises in (0..self.atoms.len()).filter_map(|at| self.premises(at)) {
            // "Care Home" alone is nobody's name.
            organizations.retain(|span| span.end != premises.end || span.start < premises.start);
            organizations.push(premises);
        }
        organizations.retain(|span| !people.iter().any(|one| contains(one, span)));

        let mut hidden = emails(self.text);
        hidden.extend(pseudonyms(self.text, &['_']).into_iter().map(|(span, _)| span));
        let people = people.into_iter().map(|span| (span, NameKind::Person));
        people
            .chain(organizations.into_iter().map(|span| (span, NameKind::Organization)))
            .filter(|(span, _)| !hidden.iter().any(|other| contains(other, span)))
            .filter_map(|(span, kind)| self.name(&span, kind))
            .collect()
    }

    fn tagged(&self, kind: EntityKind) -> Vec<Range<usize>> {
        let entities = self.tagging.entities.iter().filter(|entity| entity.kind == kind);
        entities.map(|entity| entity.span.clone()).collect()
    }

    fn is_everyday(&self, atom: &Atom) -> bool {
        !atom.is_initial() && self.tagging.everyday.contains(&atom.key)
    }

    /// The name after "Mr" or "Dr".
    fn titled(&self, at: usize) -> Option<Range<usize>> {
        let title = &self.atoms[at];
        if !HONORIFICS.has(&title.key)
            || !title.is_capitalised
            || &self.text[title.span.clone()] == "MS"
        {
            return None;
        }
        let mut name: Option<Range<usize>> = None;
        for pair in self.atoms[at..].windows(2).take(MOST_WORDS) {
            let (last, atom) = (&pair[0], &pair[1]);
            let is_joined = match gap(self.text, last, atom) {
                " " | "\u{a0}" | "-" => true,
                "." | ". " | ".-" => last.is_initial() || HONORIFICS.has(&last.key),
                _ => false,
            };
            if is_joined && (is_particle(atom) || (name.is_none() && is_title(atom))) {
                continue;
            }
            let is_ordinary = self.is_everyday(atom) && (name.is_some() || is_stop_word(&atom.key));
            if !is_joined || !atom.is_word() || !atom.is_capitalised || is_ordinary {
                break;
            }
            name = Some(name.map_or(atom.span.start, |name| name.start)..atom.span.end);
        }
        name
    }

    /// The name that ends here in a word such as "Home". The tagger takes it for a place, but it
    /// says who works or lives there.
    fn premises(&self, at: usize) -> Option<Range<usize>> {
        let last = Some(&self.atoms[at]).filter(|it| it.is_capitalised && PREMISES.has(&it.key))?;
        let is_part = |pair: &&[Atom]| match gap(self.text, &pair[0], &pair[1]) {
            " " if pair[0].key == "s" => true,
            " " | "-" | "'" | "’" => pair[0].is_capitalised && !is_stop_word(&pair[0].key),
            _ => false,
        };
        let before = self.atoms[..=at].windows(2).rev().take(MOST_WORDS).take_while(is_part);
        let words: Vec<_> = before.map(|pair| &pair[0]).filter(|it| it.is_word()).collect();
        let is_tagged =
            |atom: &Atom| self.tagging.entities.iter().any(|it| contains(&it.span, &atom.span));
        let is_own =
            |atom: &&Atom| !atom.is_initial() && (is_tagged(atom) || !self.is_everyday(atom));
        let first = words.iter().rfind(|atom| atom.is_capitalised)?;
        words.iter().any(is_own).then_some(first.span.start..last.span.end)
    }

    /// The name in a line that starts like "OKAFOR: ", perhaps after a time.
    fn speaker(&self, at: usize) -> Option<Range<usize>> {
        let first = &self.atoms[at];
        let lead = self.text[..first.span.start]
            .trim_end_matches(|c: char| c != '\n' && !c.is_alphabetic());
        if !first.is_word() || !(lead.is_empty() || lead.ends_with('\n')) {
            return None;
        }
        let words = &self.atoms[at..self.atoms.len().min(at + 3)];
        let count =
            1 + words.iter().position(|atom| self.text[atom.span.end..].starts_with(": "))?;
        let (words, span) = (&words[..count], first.span.start..words[count - 1].span.end);
        let is_rare = |atom: &Atom| atom.key.len() > 3 && !self.is_everyday(atom);
        let is_place = self.tagged(EntityKind::Place).contains(&span) && !first.is_upper;
        (words.iter().all(|atom| atom.is_capitalised && atom.is_word())
            && is_rare(&words[count - 1])
            && !is_place
            && !self.text[span.clone()].contains(['\n', ',']))
        .then_some(span)
    }

    fn name(&self, span: &Range<usize>, kind: NameKind) -> Option<Name> {
        let inside: Vec<_> = self.atoms.iter().filter(|atom| contains(span, &atom.span)).collect();
        let counts = |atom: &&&Atom| {
            !NOBODY.has(&atom.key) && (atom.is_capitalised || !self.is_everyday(atom))
        };
        let (first, last) = (inside.iter().find(counts)?, inside.iter().rfind(counts)?);
        let text = tidied(&self.text[first.span.start..last.span.end], kind);
        let is_titled =
            self.atoms.windows(2).any(|pair| pair[1].span == first.span && is_title(&pair[0]));
        let is_letter = text.chars().count() < 2 && !(kind == NameKind::Person && is_titled);
        if !text.contains(char::is_alphabetic) || is_letter {
            return None;
        }
        // A town must not be taken for the firm that is named after it.
        let places = self.tagged(EntityKind::Place);
        let is_place = |atom: &Atom| {
            let mut same = self.atoms.iter().filter(|other| other.key == atom.key);
            kind == NameKind::Organization
                && same.any(|other| places.iter().any(|place| contains(place, &other.span)))
        };
        let everyday = inside.iter().filter(|atom| self.is_everyday(atom) || is_place(atom));
        Some(Name { text, kind, everyday: everyday.map(|atom| atom.key.clone()).collect() })
    }
}

fn contains(outer: &Range<usize>, inner: &Range<usize>) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}
