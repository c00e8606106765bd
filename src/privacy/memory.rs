//! What one job has sent, so that a reply's words can be traced to the real ones.

use std::collections::BTreeMap;

use super::masked::Masked;
use super::matcher::Matcher;
use super::pseudonym::EMAIL;
use super::pseudonym::PHONE;
use super::pseudonym::pseudonyms;
use crate::text::anchor;

#[derive(Default)]
pub struct Memory {
    /// Each string that was changed, by its original.
    sent: BTreeMap<String, Masked>,
    /// Where a quote is looked for first.
    sources: Vec<String>,
}

impl Memory {
    pub fn mask(&mut self, matcher: &Matcher, original: &str) -> String {
        let masked = matcher.mask(original);
        let text = masked.text.clone();
        if !masked.swaps.is_empty() {
            self.sent.insert(original.to_owned(), masked);
        }
        text
    }

    pub fn add_source(&mut self, text: &str) {
        if !self.sources.iter().any(|source| source == text) {
            self.sources.push(text.to_owned());
        }
    }

    /// One pseudonym stands for many forms, and a redaction for any number. So words that were
    /// copied are found in what was sent, and given back as they stood there.
    pub fn restore(&self, matcher: &Matcher, source: Option<&str>, reply: &str) -> String {
        let mut marks: Vec<_> =
            pseudonyms(reply, &['_', ' ']).into_iter().map(|(_, one)| one).collect();
        marks.retain(|pseudonym| self.form_of(pseudonym).is_some());
        // In a file's name a pseudonym can run into the next word.
        let signs = [PHONE, EMAIL, "Expert_", "Organization_"];
        if marks.is_empty() && !signs.iter().any(|sign| reply.contains(sign)) {
            return reply.to_owned();
        }
        let reply = &with_names(reply, |pseudonym| {
            marks.iter().find(|mark| *mark == pseudonym).map(String::as_str)
        });
        let as_sent = |original: &str| {
            self.sent.get(original).cloned().unwrap_or_else(|| matcher.mask(original))
        };
        let copied = |original: &str, masked: &Masked| {
            let span = marks
                .iter()
                .all(|mark| masked.text.contains(mark))
                .then(|| anchor(&masked.text, reply))??;
            Some(original[masked.backward(&span)].to_owned())
        };
        let source = source.map(|text| (text, as_sent(text)));
        let found = match &source {
            Some((text, masked)) => copied(text, masked),
            None => {
                let whole = || self.sent.iter().find(|(_, masked)| masked.text == *reply);
                (self.sources.iter().find_map(|text| copied(text, &as_sent(text))))
                    .or_else(|| whole().map(|(original, _)| original.clone()))
                    .or_else(|| {
                        self.sent.iter().find_map(|(original, masked)| copied(original, masked))
                    })
            }
        };
        found.unwrap_or_else(|| {
            with_names(reply, |pseudonym| {
                let near =
                    source.as_ref().and_then(|(text, masked)| form_in(text, masked, pseudonym));
                // A pseudonym that was never sent is made up, and must not name a real person.
                near.or_else(|| {
                    self.form_of(pseudonym).map(|form| matcher.name_of(pseudonym).unwrap_or(form))
                })
            })
        })
    }

    fn form_of(&self, pseudonym: &str) -> Option<&str> {
        self.sent.iter().find_map(|(original, masked)| form_in(original, masked, pseudonym))
    }
}

fn form_in<'a>(original: &'a str, masked: &Masked, pseudonym: &str) -> Option<&'a str> {
    let swap = masked.swaps.iter().find(|swap| masked.text[swap.to.clone()] == *pseudonym)?;
    Some(&original[swap.from.clone()])
}

fn with_names<'a>(reply: &str, name_of: impl Fn(&str) -> Option<&'a str>) -> String {
    let mut text = reply.to_owned();
    for (span, pseudonym) in pseudonyms(reply, &['_', ' ']).into_iter().rev() {
        if let Some(name) = name_of(&pseudonym) {
            text.replace_range(span, name);
        }
    }
    text
}
