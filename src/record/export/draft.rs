//! A draft as a readable report: its text marked up, and then its sentences, the most urgent first.

use super::findings::{label_of, ruling_in_words, status_of};
use super::outline::{Block, Look, Outline, Piece, day};
use crate::audit::Citation;
use crate::draft::{DraftReport, Outcome, Sentence};
use crate::record::entry::Entry;
use crate::text::utf16_len;
use crate::verdict::Mark;

impl Outline {
    pub fn draft(&mut self, report: &DraftReport, entry: &Entry) {
        self.heading(1, &format!("Draft: {}", entry.report.subject()));
        self.say("Sentences", &counts(report));
        match report.valid_sign_off() {
            Some(it) => self.say("Signed off", &format!("{}, {}", it.name, minute(&it.at))),
            None => self.say("Not signed off", &format!("{} open", report.open_count())),
        }
        self.review(entry, entry.review.decision.as_ref());
        let reader = report.model.as_deref().unwrap_or("no LLM");
        let (checked, as_of) = (day(&report.checked_at), &report.as_of);
        self.say("", &format!("Checked on {checked} with {reader}, for print on {as_of}."));
        report.warnings.iter().for_each(|warning| self.say("Warning", &warning.message));
        self.heading(2, "The draft");
        self.0.extend(paragraphs(report).into_iter().map(|it| Block::Marked("draft", it)));
        let mut group = "";
        for (index, sentence) in report.in_desk_order() {
            let (sign, status) = status_of(sentence);
            if sentence.status == Mark::NotFactual && sentence.findings.is_empty() {
                continue;
            }
            if std::mem::replace(&mut group, status) != status {
                self.heading(2, status);
            }
            self.heading(3, &format!("{sign} {}. {}", index + 1, sentence.words()));
            self.sentence(sentence);
        }
        self.section("Sources", report.sources.iter().map(|it| it.title.clone()).collect());
    }

    /// What agrees is told in brief, with each of its quotes once.
    fn sentence(&mut self, sentence: &Sentence) {
        self.failure(sentence);
        let (agreeing, others): (Vec<_>, Vec<_>) =
            sentence.findings.iter().partition(|it| it.outcome == Outcome::Agrees);
        others.iter().for_each(|finding| self.finding(finding));
        let mut shown: Vec<_> = others.iter().flat_map(|it| &it.citations).collect();
        for finding in agreeing {
            let forms = finding.source.as_ref().map(|it| format!("{} / {it}", finding.draft));
            self.say(&label_of(finding), forms.as_ref().unwrap_or(&finding.message));
            self.say("Working", finding.working.as_deref().unwrap_or_default());
            for cited in &finding.citations {
                let words = |it: &Citation| (it.excerpt.doc_id.clone(), it.excerpt.quote.clone());
                if shown.iter().all(|it| words(it) != words(cited)) {
                    self.source(cited);
                    shown.push(cited);
                }
            }
            self.say("Ruling", &finding.ruling.as_ref().map(ruling_in_words).unwrap_or_default());
        }
    }
}

fn counts(report: &DraftReport) -> String {
    let in_order = report.in_desk_order();
    let groups = in_order.chunk_by(|a, b| status_of(a.1) == status_of(b.1));
    let count = |group: &[(usize, &Sentence)]| {
        let (sign, status) = status_of(group[0].1);
        format!("{sign} {status}: {}", group.len())
    };
    groups.map(count).collect::<Vec<_>>().join(" · ")
}

fn minute(time: &str) -> String {
    time.get(..16).map_or(time.to_owned(), |it| format!("{} UTC", it.replace('T', " ")))
}

/// A line break between two sentences starts a paragraph.
fn paragraphs(report: &DraftReport) -> Vec<Vec<Piece>> {
    let units: Vec<_> = report.text.encode_utf16().collect();
    let between = |start, end| String::from_utf16_lossy(units.get(start..end).unwrap_or_default());
    let (mut paragraphs, mut pieces, mut done) = (Vec::new(), Vec::new(), 0);
    for (sentence, number) in report.sentences.iter().zip(1..) {
        if between(done, sentence.start).contains(['\n', '\r']) && !pieces.is_empty() {
            paragraphs.push(std::mem::take(&mut pieces));
        }
        pieces.extend((!pieces.is_empty()).then(|| Piece::plain(" ")));
        let mut piece = |start, end, is_stressed| {
            let look = Look::Sentence(sentence.status, is_stressed);
            pieces.extend((start < end).then(|| Piece { text: between(start, end), look }));
        };
        // A finding on the whole sentence points to no words of its own.
        let findings = sentence.findings.iter().filter(|it| it.outcome != Outcome::Agrees);
        let mut spans: Vec<_> =
            findings.filter(|it| it.draft != sentence.text).map(|it| (it.start, it.end)).collect();
        spans.sort();
        done =
            sentence.start.saturating_add(utf16_len(&sentence.text) - utf16_len(sentence.words()));
        for (start, end) in spans {
            let [start, end] = [start, end.max(start)].map(|it| it.min(sentence.end).max(done));
            piece(done, start, false);
            piece(start, end, true);
            done = end;
        }
        piece(done, sentence.end, false);
        done = sentence.end;
        let text = format!("{}{number}", status_of(sentence).0);
        pieces.push(Piece { text, look: Look::Number });
    }
    paragraphs.push(pieces);
    paragraphs
}
