//! What a report says that cannot be checked from the report alone.

use serde::Serialize;

use crate::check::ClaimResult;
use crate::record::report::{AnyReport, Body};
use crate::verdict::Decider;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Unchecked {
    /// A phrase for a list.
    pub what: &'static str,
    /// The fields that hold it: a name, or `parent.name`. Everything under them is meant.
    #[cfg_attr(test, ts(type = "string[]"))]
    pub fields: &'static [&'static str],
}

const SOURCES: Unchecked = Unchecked {
    what: "that the passages really are in their sources, and each source's title, date, link, place and standing",
    fields: &[
        "passage",
        "title",
        "source",
        "date",
        "authors",
        "licence",
        "link",
        "page",
        "place",
        "profile",
        "doc_id",
        "chunk_id",
        "in_library",
        "found_in",
        "blocks",
        "is_interview",
        "is_snippet",
        "language",
        "read_at",
        "relevance",
    ],
};
const SEARCH: Unchecked = Unchecked {
    what: "what was searched, what failed, and the passages that are not cited",
    fields: &[
        "case",
        "rejected",
        "nearest",
        "warnings",
        "searched",
        "searches",
        "documents",
        "coverage",
        "setbacks",
    ],
};
const OCCASION: Unchecked = Unchecked {
    what: "when it was made, of which text, and with which LLM",
    fields: &[
        "as_of",
        "checked_at",
        "finished_at",
        "cached",
        "entry",
        "claims.start",
        "claims.end",
        "language",
        "model",
        "audit_model",
        "used_judge",
        "llm_calls",
    ],
};
const UNQUOTED: Unchecked = Unchecked {
    what: "the claims and points that have no quote from a source",
    fields: &["claims.text", "claims.reason", "failure", "statement", "objection"],
};
const INVENTED: Unchecked = Unchecked {
    what: "the quotes that were not found in their sources",
    fields: &["quote", "start", "end", "before", "after", "passage_start"],
};
const SPEECH: Unchecked = Unchecked {
    what: "the motion or question, who made each point and how it bears on it, and every word that is no audited statement",
    fields: &[
        "text",
        "notice",
        "caveats",
        "ending",
        "why_it_ended",
        "id",
        "round",
        "turns.side",
        "concedes",
        "gaps",
        "failed",
        "arguments.kind",
        "answers",
        "needs_source",
        "reasoning",
        "confidence",
        "seat",
        "perspective",
        "uncertainties",
        "follow_up_questions",
        "open_questions",
        "contradictions",
    ],
};
const MARKS: Unchecked = Unchecked {
    what: "the jury's marks for logic and rebuttal, and its scores under each lens",
    fields: &["logic", "rebuttal_strength", "lenses", "total.explanation"],
};
const FINDINGS: Unchecked = Unchecked {
    what: "what the rules and the judge observed of each sentence, which takes its whole sources, and so what each finding says of its words and its quotes",
    fields: &[
        "read_as",
        "is_allegation",
        "failure",
        "findings.kind",
        "message",
        "working",
        "difference",
        "statement",
        "stance",
        "citations.status",
        "objection",
        "steps",
        "reading",
        "decided_by",
    ],
};
const STORY: Unchecked = Unchecked {
    what: "the story's sources and earlier versions, the rulings on it, and who signed it off and when",
    fields: &["story", "sources", "change", "removed", "ruling", "sign_off.name", "sign_off.at"],
};
const READ_BY_LLM: Unchecked = Unchecked {
    what: "which findings agree, in the sentences that an LLM decided",
    fields: &["findings.outcome"],
};
const ALTERED: Unchecked = Unchecked {
    what: "the reasons, confidences, audits, scores and disclosure, since it was made under other rules or with another judge, or its words were changed for export",
    fields: &[
        "reason",
        "confidence",
        "sourcing",
        "doubt",
        "next_step",
        "remarks",
        "weighing",
        "decided_by",
        "decider",
        "was_said",
        "status",
        "steps",
        "objection",
        "jury",
        "faithfulness",
        "disclosure",
    ],
};
pub(super) const REVIEWS: Unchecked = Unchecked {
    what: "people's notes and rulings, and the page that a claim stood on",
    fields: &["review", "ruling", "id", "made_at", "url", "page_title"],
};

/// `is_exact` if today's rules must give the very same report.
pub(super) fn in_report(report: &AnyReport, is_exact: bool) -> impl Iterator<Item = Unchecked> {
    let is_quoted = |result: &ClaimResult| {
        result.finding().is_some_and(|it| it.citations.iter().any(|cited| cited.verbatim))
    };
    let has_unquoted = !report.claims().iter().all(is_quoted)
        || report.points().iter().any(|(_, it)| !it.citations.iter().any(|cited| cited.verbatim));
    let mut sentences = report.draft().into_iter().flat_map(|it| &it.sentences);
    [
        (!is_exact, ALTERED),
        (true, SOURCES),
        (true, SEARCH),
        (true, OCCASION),
        (has_unquoted, UNQUOTED),
        (report.citations().iter().any(|cited| !cited.verbatim), INVENTED),
        (report.proceedings().is_some(), SPEECH),
        (report.draft().is_some(), FINDINGS),
        (report.draft().is_some(), STORY),
        (sentences.any(|it| it.decider == Decider::Llm), READ_BY_LLM),
        (matches!(&*report.body, Body::Debate(debate) if debate.jury.is_some()), MARKS),
    ]
    .into_iter()
    .filter_map(|(applies, unchecked)| applies.then_some(unchecked))
}
