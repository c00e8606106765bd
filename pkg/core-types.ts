// Generated from the Rust types by `npm run types`.

export type AddReport = { added: number, replaced: number, unchanged: number, 
/**
 * The rows that a file's new version no longer has.
 */
removed: Array<Vanished>, 
/**
 * The others went in all the same.
 */
refused: Array<Failure>, };

export type AddedName = { name: string, kind: NameKind, };

export type Alteration = "pseudonyms" | "shortened";

export type AnonymizeRequest = { text: string, 
/**
 * Its names are not added to the stored map.
 */
is_private?: boolean, };

/**
 * A text as it leaves the device.
 */
export type Anonymized = { text: string, spans: Array<ReplacedSpan>, };

export type AnyReport = { report: unknown, 
/**
 * Its names are not added to the stored map.
 */
is_private?: boolean, };

export type ArgumentKind = "evidence" | "rebuttal" | "gap" | "assumption" | "bias";

export type AuditRequest = { claim: string, 
/**
 * They are read together, as one source.
 */
evidence: Array<Document>, 
/**
 * The words that were cited. By default, the sentences that bear on the claim.
 */
quote?: string, 
/**
 * When the claim was made, as `YYYY-MM-DD`.
 */
date?: string, };

export type AuditResult = { status: Status, objection: string | null, failed_step: Step | null, citations: Array<Citation>, signals: Signals | null, };

export type BackedUp = { entries: number, 
/**
 * The ids of the entries that could not be read.
 */
left_out: Array<string>, };

/**
 * Whole lines of a backup.
 */
export type BackupPart = { text: string, 
/**
 * The number of its first line, for messages.
 */
first_line?: number, };

export type Briefing = { 
/**
 * The bottom line, a point for each part of the question. Its `reasoning` gives its scope.
 */
answer?: Array<Point>, findings: Array<Point>, 
/**
 * Claims on which the experts differ, each side as a point of its own. A side that the
 * synthesiser left out is here as its expert's claim, with that id.
 */
disagreements: Array<Point>, open_questions: Array<string>, };

export type CacheUse = "use" | "refresh" | "off";

export type Case = { 
/**
 * The claim's facts, where each was also tried by itself.
 */
parts: Array<string>, exhibits: Array<Exhibit>, opinion?: Opinion, 
/**
 * Absent where the evidence was cited, and not searched for.
 */
searched?: Searched, 
/**
 * It is a sentence of a draft that reads as mere comment.
 */
states_no_fact?: boolean, 
/**
 * The LLM decided it before the judge had been downloaded.
 */
lacked_the_judge?: boolean, };

export type CheckRequest = { text: string, 
/**
 * The text is one claim, to be tried as it stands.
 */
one_claim?: boolean, 
/**
 * The title of its page.
 */
title?: string, 
/**
 * The page's text before a selection, which says who "he" is.
 */
before?: string, 
/**
 * The page's text after a selection, by which copies of the page are known.
 */
after?: string, 
/**
 * Where the text was published. That page is not its own evidence.
 */
url?: string, 
/**
 * When it was published, as `YYYY-MM-DD`, or its month or year alone. By default, today.
 */
date?: string, 
/**
 * Who made the claims, and so who "I" and "we" are.
 */
speaker?: string, 
/**
 * The links in the text. A claim is first checked against those of its own sentence.
 */
links?: Array<Link>, 
/**
 * If given, nothing else is consulted.
 */
evidence?: Array<Document>, 
/**
 * The collections of the library to search. By default, all of it.
 */
collections?: Array<string>, 
/**
 * Ids of documents to leave out.
 */
exclude?: Array<string>, 
/**
 * The text is a selection that someone is waiting for, so other jobs make way.
 */
urgent?: boolean, 
/**
 * The text is an article on a page. Its claims are found on the device, so they come at once.
 */
scan?: Scan, cache?: CacheUse, 
/**
 * Put each result in the history. Of a scan, only those that have a quote are kept.
 */
keep?: boolean, 
/**
 * It comes from a private window, so nothing of it is stored.
 */
is_private?: boolean, 
/**
 * It is one row of many, so a service that keeps refusing the others is not asked.
 */
is_in_batch?: boolean, };

/**
 * A quote that was put forward for or against a claim, and how it fared in the audit.
 */
export type Citation = { stance: Stance, status: Status, 
/**
 * Why it is not `supported`, in plain words.
 */
objection: string | null, 
/**
 * False when the words are not in the source. The offsets then mean nothing.
 */
verbatim: boolean, 
/**
 * In order, up to the first that failed.
 */
steps: Array<StepResult>, 
/**
 * What it was audited as supporting or refuting. With the rest, this lets it be audited again.
 */
statement: string, 
/**
 * The whole passage as it was read. Empty if there is none.
 */
passage: string, 
/**
 * The passage's, such as `de`, unless it is English.
 */
language?: string, 
/**
 * Where the passage starts in its document, in UTF-16 units.
 */
passage_start: number, 
/**
 * The passage's rows and turns, with offsets from its start.
 */
blocks?: Array<SourceBlock>, 
/**
 * The ranker's logit for the passage.
 */
relevance: number, 
/**
 * Quotes that were read together share this, and their ruling.
 */
reading: string, 
/**
 * Who gave it its status.
 */
decided_by: Decider, doc_id: string, chunk_id: string, title: string, 
/**
 * The publisher if it is known, or else the source that was searched.
 */
source: string, date: string | null, authors: Array<string>, licence: string | null, 
/**
 * Opens the source at the quote. Always http(s).
 */
link: string | null, 
/**
 * The library holds the document, so it can be opened by `doc_id`.
 */
in_library: boolean, is_interview: boolean, 
/**
 * The first release's reports lack it.
 */
found_in?: FoundIn, 
/**
 * When a web search gave the page, such as `2026-06-15T12:00:00Z`.
 */
read_at?: string, 
/**
 * Only a search service's piece of the page was read, and not what stands around it.
 */
is_snippet: boolean, page: number | null, 
/**
 * Where else it stands, in words: "Sheet Costs, cell D4", "12:05, Ada Reck" or "paragraph 2.1".
 */
place?: string, 
/**
 * Exactly the document's text from `start` to `end`, which count UTF-16 units.
 */
quote: string, start: number, end: number, 
/**
 * The words around the quote.
 */
before: string, after: string, 
/**
 * Who the source is. Only a citation has it.
 */
profile?: SourceProfile, };

export type Claim = { 
/**
 * The claim as it is checked, which may be worded more fully than its span.
 */
text: string, 
/**
 * Its span in the text that was handed in, in UTF-16 units.
 */
start: number, end: number, };

export type ClaimResult = { 
/**
 * Its id in the history, if it was kept.
 */
entry?: string, 
/**
 * What a person has ruled on this claim and evidence, in the history.
 */
ruling?: Decision | null, 
/**
 * The claim as it is checked, which may be worded more fully than its span.
 */
text: string, 
/**
 * Its span in the text that was handed in, in UTF-16 units.
 */
start: number, end: number, } & ({ "state": "checked" } & Finding | { "state": "not_checkable", reason: string, remedy?: Remedy, } | { "state": "failed", failure: Failure, });

export type CollectionInfo = { name: string, documents: number, };

export type CommentedDraft = { text: string, 
/**
 * In the order of the text.
 */
comments: Array<DraftComment>, 
/**
 * The comments go into a copy of this, if there is one.
 */
original: WordFile | null, };

export type CommonEvent = { "step": "started", id: string, mode: Mode, estimate: Estimate, } | { "step": "searched", record: SearchRecord, } | { "step": "setback", setback: Setback, };

export type Confidence = "high" | "medium" | "low";

export type Contradiction = { 
/**
 * The ids of two points.
 */
between: [string, string], severity: Severity, explanation: string, 
/**
 * The judge, or the LLM. An LLM's explanation is not audited.
 */
found_by: Decider, };

export type Correction = { text: string, 
/**
 * It holds only if one of these is `supported`.
 */
citations: Array<Citation>, case?: Case | null, };

export type Coverage = { is_thin: boolean, 
/**
 * How many different works had a relevant passage.
 */
works: number, 
/**
 * What is lacking, each as a sentence.
 */
notes: Array<string>, };

export type Criticism = { 
/**
 * Absent if it upholds the exhibit.
 */
objection?: string, 
/**
 * How likely it thinks that the stance is right.
 */
probability: number, };

/**
 * Crossref is sent the DOI of each paper that a check finds relevant.
 */
export type CrossrefSettings = { 
/**
 * An e-mail address, for which Crossref allows more requests.
 */
mailto?: string, 
/**
 * A proxy that stands in for the service's origin.
 */
url?: string, };

export type DateOrigin = "stated" | "given" | "saved";

export type DateRequest = { ids: Array<string>, 
/**
 * `YYYY`, `YYYY-MM` or `YYYY-MM-DD`. Without one, the documents lose their dates.
 */
date?: string, };

export type DayTotals = { 
/**
 * `YYYY-MM-DD`, in UTC.
 */
day: string, totals: Totals, };

export type DebateArgument = { kind: ArgumentKind, 
/**
 * The id of the other side's argument that it answers.
 */
answers: string | null, 
/**
 * False for a probe that asserts no fact of its own. Having no citation is then no fault.
 */
needs_source: boolean, 
/**
 * Unique in its report.
 */
id: string, 
/**
 * What was audited. Without an LLM, it is the source's own words, with a row's units spelt out.
 */
statement: string, 
/**
 * Why it matters, in an LLM's words. It is left out if it brings in outside facts.
 */
reasoning: string, 
/**
 * As its speaker stated it. A quotation has none.
 */
confidence: Confidence | null, 
/**
 * That of all its citations, which are read together. It is `missing` if it has none.
 */
status: Status, 
/**
 * Why it is not `supported`.
 */
objection: string | null, citations: Array<Citation>, 
/**
 * What its status was decided from. The first release's reports lack it.
 */
case?: Case | null, };

export type DebateEvent = { "step": "speaking", round: number, side: Side, } | { "step": "spoke", turn: Turn, } | { "step": "paused", round: number, coverage: Coverage, } | { "step": "added", titles: Array<string>, passages: number, } | { "step": "jury_out" };

export type DebateReport = { kind: "debate", 
/**
 * In the order spoken.
 */
turns: Array<Turn>, ending: Ending, 
/**
 * The ending, as a sentence.
 */
why_it_ended: string, 
/**
 * Without an LLM: quotes on the topic that take neither side.
 */
background: Array<Point>, 
/**
 * Without an LLM: quotes that cannot both be true.
 */
contradictions: Array<Contradiction>, 
/**
 * There is none without an LLM.
 */
jury: JuryFinding | null, version: number, 
/**
 * The motion or the question.
 */
text: string, mode: Mode, 
/**
 * What a reader must know before the rest, such as that it is quotation only.
 */
notice: string | null, 
/**
 * Without an LLM: how the quotes could be misread, and what was left out, each as a sentence.
 */
caveats?: Array<string>, 
/**
 * The day as of which the statements were read, as `YYYY-MM-DD`.
 */
as_of: string, 
/**
 * In ISO 8601.
 */
finished_at: string, 
/**
 * The text's language, such as `en`.
 */
language: string, model: string | null, audit_model: string | null, used_judge: boolean, 
/**
 * Without the exam, and without calls that had to be sent again.
 */
llm_calls: number, 
/**
 * The sources that answered.
 */
searched: Array<string>, 
/**
 * The titles of the documents that the user handed in.
 */
documents: Array<string>, searches: Array<SearchRecord>, coverage: Coverage, 
/**
 * What failed. All other work is in the report.
 */
setbacks: Array<Setback>, disclosure: Disclosure, 
/**
 * Its id in the history, if it was kept.
 */
entry?: string, 
/**
 * The version of the rules and their thresholds.
 */
policy?: string, 
/**
 * The on-device judge, unless it was off.
 */
judge?: string, 
/**
 * How its words were changed after it was made. The judge would not read them alike again.
 */
altered?: Alteration, };

export type DebateRequest = { 
/**
 * From 1 to 6. By default, 2.
 */
rounds?: number, 
/**
 * By default, the Empiricist and the Philosopher.
 */
lenses?: Array<Lens>, 
/**
 * After each round but the last, it sends `paused` and waits for a `direction`.
 */
pause?: boolean, 
/**
 * A debate's claim, hypothesis or policy statement, or a panel's question.
 */
text: string, 
/**
 * The day as of which it is read, as `YYYY-MM-DD`. By default, today.
 */
date?: string, 
/**
 * Where it was published. That page is not its own evidence.
 */
url?: string, 
/**
 * The text around it on its page, by which copies of that page are known.
 */
context?: string, 
/**
 * The collections of the library to search. By default, all of it.
 */
collections?: Array<string>, 
/**
 * Ids of documents to leave out.
 */
exclude?: Array<string>, 
/**
 * Sources to leave out: `library`, or a place in the settings' list, from `0`.
 */
skip_sources?: Array<string>, 
/**
 * Searched beside the library and the sources, and not stored.
 */
documents?: Array<Document>, 
/**
 * Nothing but `documents` is searched.
 */
only_documents?: boolean, 
/**
 * Another model at the same provider, for the audit, the jury and the contradictions.
 */
audit_model?: string, 
/**
 * Hides every name in what this job sends, whatever the settings say.
 */
anonymize?: boolean, 
/**
 * Put the report in the history.
 */
keep?: boolean, 
/**
 * It comes from a private window, so nothing of it is stored.
 */
is_private?: boolean, };

export type Decider = "code" | "judge" | "llm" | "nobody";

export type Decision = { 
/**
 * The person's own verdict. Absent if she approved the machine's.
 */
overruled_to: Verdict | null, reason: string, at: string, };

/**
 * Each has a `step` that tells it from all others.
 */
export type DeliberationEvent = CommonEvent | DebateEvent | PanelEvent;

export type DeskAction = { "action": "accept", sentence: number, finding: number, } | { "action": "dismiss", sentence: number, finding: number, reason: string, } | { "action": "own_check", sentence: number, finding: number, note: string, } | { "action": "withdraw", sentence: number, finding: number, } | { "action": "sign_off", name: string, } | { "action": "withdraw_sign_off" };

export type DeskRequest = { report: DraftReport, change: DeskAction, 
/**
 * Also changes the story's entry, if the history has one.
 */
keep?: boolean, 
/**
 * It comes from a private window, so nothing of it is stored.
 */
is_private?: boolean, };

export type DeskSummary = { 
/**
 * How many sentences are problems, ruled on or not.
 */
problems: number, open: number, signed_off_by: string | null, };

export type Direction = "continue" | "finish";

export type Disclosure = { funding: Array<Interest>, conflicts: Array<Interest>, 
/**
 * The user's own notes on the owner or stance of the cited domains.
 */
stances: Array<DomainNote>, selection: Selection, 
/**
 * Those of the quoted sources, as far as they are known.
 */
publishers: Array<string>, 
/**
 * Copies of one story count once.
 */
independent_sources: number, earliest: string | null, latest: string | null, undated: number, 
/**
 * All of the above, as sentences.
 */
summary: Array<string>, };

/**
 * A text that can be cited, from the library or from a remote source.
 */
export type Document = { id: string, title: string, 
/**
 * Plain text. A blank line ends a paragraph, and a line that starts with `#` marks is a heading.
 */
text: string, url?: string, 
/**
 * When it was published: `YYYY`, `YYYY-MM` or `YYYY-MM-DD`. A wiki's revision date is not one.
 */
date?: string, 
/**
 * How `date` was learnt. Without this it counts as stated, but for a PDF or Word file.
 */
date_from?: DateOrigin, 
/**
 * Who published it, such as a newspaper, a journal or an agency.
 */
source?: string, authors?: Array<string>, licence?: string, 
/**
 * Where each page starts in `text`, in UTF-16 units, for a document that has pages.
 */
page_starts?: Array<number>, 
/**
 * Its tables, turns and datelines, as its file's reader found them.
 */
blocks?: Array<SourceBlock>, 
/**
 * The part of the library that holds it.
 */
collection?: string, 
/**
 * By which Crossref is asked of retractions and funders.
 */
doi?: string, 
/**
 * Its people and private organisations are given pseudonyms in all text that leaves the device.
 */
interview?: boolean, 
/**
 * When a web search gave it, such as `2026-06-15T12:00:00Z`. The page may since have changed.
 */
read_at?: string, 
/**
 * The text is only a piece of its page, which a search service chose.
 */
is_snippet?: boolean, };

/**
 * A library document without its text.
 */
export type DocumentInfo = { id: string, title: string, url?: string, date?: string, 
/**
 * Present with every date.
 */
date_from?: DateOrigin, 
/**
 * The file that it came from, by which all of that file's documents can be named.
 */
file?: string, source?: string, authors?: Array<string>, licence?: string, collection?: string, interview?: boolean, pages?: number, passages: number, 
/**
 * Whether every passage has its vector. Until then some are found by keyword only.
 */
indexed: boolean, };

export type DocumentPreview = { id: Anonymized, title: Anonymized, text: Anonymized, };

/**
 * Stored, and shared, in this form.
 */
export type DomainList = { version: number, 
/**
 * In alphabetical order.
 */
domains: Array<DomainNote>, };

/**
 * It covers the domain's subdomains too, unless one has a note of its own.
 */
export type DomainNote = { domain: string, standing?: Standing, kind?: SourceKind, owner?: string, stance?: string, };

export type Doubt = "nothing_found" | "thin" | "conflicting" | "partly_supported" | "changed_since" | "models_disagree";

export type DraftChange = { 
/**
 * Its earlier words and status. Absent for a new sentence.
 */
was: string | null, status: DraftStatus | null, };

export type DraftComment = { 
/**
 * In UTF-16 units of the text.
 */
start: number, end: number, 
/**
 * In ISO 8601.
 */
at: string, paragraphs: Array<string>, };

/**
 * One thing in a sentence, beside what the sources have for it.
 */
export type DraftFinding = { kind: DraftFindingKind, outcome: DraftOutcome, 
/**
 * One or two plain sentences.
 */
message: string, 
/**
 * The draft's words, which stand at `start` in its text, in UTF-16 units.
 */
draft: string, start: number, end: number, 
/**
 * The source's form of them, such as "Kearsley" or "£486m".
 */
source: string | null, 
/**
 * Such as "(12,800 − 9,400) ÷ 9,400 = 36.2%".
 */
working: string | null, 
/**
 * For a quotation that differs: both wordings, run by run.
 */
difference: Array<WordRun>, 
/**
 * None where the draft contradicts itself, or nothing was found. Of sources that disagree, both.
 */
citations: Array<Citation>, ruling: DraftRuling | null, };

export type DraftFindingKind = "quotation" | "speaker" | "name" | "title" | "figure" | "date" | "direction" | "rank" | "arithmetic" | "meaning";

export type DraftOutcome = "differs" | "not_found" | "agrees";

export type DraftReport = { version: number, kind: "draft", 
/**
 * The same for every version of one story.
 */
story: string, text: string, 
/**
 * The day on which it is to be printed, as `YYYY-MM-DD`.
 */
as_of: string, 
/**
 * In ISO 8601.
 */
checked_at: string, sources: Array<StorySource>, 
/**
 * The LLM that read it.
 */
model: string | null, 
/**
 * In the order of the text, which they cover but for white space.
 */
sentences: Array<DraftSentence>, 
/**
 * The sentences of the previous version that this one no longer has in any form.
 */
removed: Array<string>, sign_off: SignOff | null, 
/**
 * What could not be searched or asked, while the rest could.
 */
warnings: Array<Failure>, disclosure: Disclosure, 
/**
 * The version of the rules and their thresholds.
 */
policy?: string, 
/**
 * The on-device judge, unless it was off.
 */
judge?: string, 
/**
 * How its words were changed after it was made. The judge would not read them alike again.
 */
altered?: Alteration, };

export type DraftRequest = { text: string, 
/**
 * The story's own sources.
 */
sources: Array<Document>, 
/**
 * When it is to be printed, as `YYYY-MM-DD`. By default, today.
 */
date?: string, 
/**
 * Searches the library too.
 */
use_library?: boolean, 
/**
 * The collections of the library to search. By default, all of it.
 */
collections?: Array<string>, 
/**
 * Searches the settings' sources too, which are sent the draft's sentences.
 */
use_remote_sources?: boolean, 
/**
 * `true` agrees that the LLM is sent the draft and passages of its sources. If nothing is
 * said, only an LLM on this device is used.
 */
use_llm?: boolean, 
/**
 * The story's last report. Only what has changed is checked again, and her rulings stay.
 */
previous?: DraftReport, 
/**
 * It comes from a private window, so nothing of it is stored.
 */
is_private?: boolean, };

/**
 * What a person made of a finding.
 */
export type DraftRuling = { action: DraftRulingAction, 
/**
 * Why she dismissed it, or how she checked it.
 */
reason: string, 
/**
 * In ISO 8601.
 */
at: string, };

export type DraftRulingAction = "accept" | "dismiss" | "own_check";

export type DraftSentence = { 
/**
 * Exactly the draft's text from `start` to `end`, which count UTF-16 units.
 */
text: string, start: number, end: number, status: DraftStatus, 
/**
 * What differs, then what was not found, then what agrees. A problem or an unconfirmed sentence
 * has at least one that does not agree.
 */
findings: Array<DraftFinding>, 
/**
 * It accuses a named person of something.
 */
is_allegation: boolean, decider: Decider, 
/**
 * Why it is `failed`.
 */
failure: Failure | null, 
/**
 * How it differs from the previous version. Absent if it does not, or there was none.
 */
change: DraftChange | null, 
/**
 * The sentence as it was read, with "he" and "last year" spelt out.
 */
read_as: string, 
/**
 * What the status follows from.
 */
case: Case | null, };

export type DraftStatus = "confirmed" | "problem" | "unconfirmed" | "not_factual" | "failed";

export type Ending = "all_rounds" | "converged" | "nothing_new" | "stopped" | "failed";

/**
 * Each kind of endpoint reads the fields that its `SourceInfo` lists.
 */
export type EndpointSettings = { 
/**
 * What results call it.
 */
name?: string, url?: string, key?: Secret, username?: string, password?: Secret, index?: string, collection?: string, tenant?: string, database?: string, function?: string, id_field?: string, text_field?: string, title_field?: string, url_field?: string, date_field?: string, source_field?: string, vector_field?: string, sparse_field?: string, inference_id?: string, };

/**
 * The judge's three probabilities, which sum to 1.
 */
export type Entailment = { entails: number, neutral: number, contradicts: number, };

/**
 * Stored, and backed up, in this form: a new field must be optional, and none may be renamed.
 */
export type Entry = { version: number, id: string, 
/**
 * When the report was made, in ISO 8601.
 */
made_at: string, 
/**
 * The page that the claim stood on.
 */
url: string | null, page_title: string | null, 
/**
 * As it was made, with its evidence as it was read. Only a story's is ever replaced.
 */
report: Report | DebateReport | PanelReport | DraftReport, review: Review, };

export type EntryIds = string | Array<string>;

export type EntrySummary = { id: string, kind: ReportKind, made_at: string, 
/**
 * The claim, motion or question, or a story's first sentence.
 */
text: string, url: string | null, 
/**
 * The machine's, for a check.
 */
verdict: Verdict | null, 
/**
 * The verdict is only on whether somebody said this.
 */
was_said: boolean, 
/**
 * What the machine's TRUE or FALSE rests on.
 */
sourcing?: string, 
/**
 * For a story.
 */
desk?: DeskSummary, review: Review, };

/**
 * How many calls a job will make to the user's LLM. One that has to be sent again counts once.
 */
export type Estimate = { expected: number, most: number, 
/**
 * The part of `most` that is the model exam, which is taken once, when first needed.
 */
exam: number, };

export type ExamResult = { version: number, 
/**
 * At most one mistake, and that one an "uncertain" where a verdict was due. No spot check has failed since.
 */
passed: boolean, right: number, total: number, 
/**
 * Each as a sentence.
 */
mistakes: Array<string>, 
/**
 * How many it has passed since.
 */
spot_checks: number, 
/**
 * When it failed one.
 */
suspended_at: string | null, };

/**
 * Words of a source, with what a reader needs to see them in context and to find them again.
 */
export type Excerpt = { doc_id: string, chunk_id: string, title: string, 
/**
 * The publisher if it is known, or else the source that was searched.
 */
source: string, date: string | null, authors: Array<string>, licence: string | null, 
/**
 * Opens the source at the quote. Always http(s).
 */
link: string | null, 
/**
 * The library holds the document, so it can be opened by `doc_id`.
 */
in_library: boolean, is_interview: boolean, 
/**
 * The first release's reports lack it.
 */
found_in?: FoundIn, 
/**
 * When a web search gave the page, such as `2026-06-15T12:00:00Z`.
 */
read_at?: string, 
/**
 * Only a search service's piece of the page was read, and not what stands around it.
 */
is_snippet: boolean, page: number | null, 
/**
 * Where else it stands, in words: "Sheet Costs, cell D4", "12:05, Ada Reck" or "paragraph 2.1".
 */
place?: string, 
/**
 * Exactly the document's text from `start` to `end`, which count UTF-16 units.
 */
quote: string, start: number, end: number, 
/**
 * The words around the quote.
 */
before: string, after: string, 
/**
 * Who the source is. Only a citation has it.
 */
profile?: SourceProfile, };

/**
 * A call to an LLM, exactly as it left and came back.
 */
export type Exchange = { provider: string, system: string, prompt: string, reply: string, 
/**
 * As the provider counted them, if it did.
 */
input_tokens?: number, output_tokens?: number, };

/**
 * Quotes that were read together, for or against the claim or one of its parts.
 */
export type Exhibit = { 
/**
 * Its citations have this as their `reading`.
 */
id: string, 
/**
 * Its place among the case's parts, if it is not on the whole claim.
 */
part?: number, stance: Stance, 
/**
 * The statement's, such as `de`, unless it is English.
 */
language?: string, 
/**
 * One for each quote that stands in its source.
 */
witnesses: Array<Witness>, observations: Array<Observation>, 
/**
 * The claim's figure and the source's, where that is all that is wrong with the claim.
 */
clash?: [string, string], judge?: Signals, 
/**
 * If an LLM put it forward: how sure that was, from 0 to 1.
 */
llm?: number, critic?: Criticism, };

export type Expert = "engineering" | "finance" | "policy" | "academia" | "industry";

export type ExportFile = { name: string, media_type: string, 
/**
 * Empty for a Word file.
 */
text: string, 
/**
 * What a Word file is made of, by `contentOf` in `pkg/files/content-of.ts`.
 */
word?: CommentedDraft, };

export type ExportFormat = "text" | "markdown" | "html" | "json" | "csv" | "ris" | "bibtex" | "claim-review" | "docx";

export type ExportRequest = { collection?: string, };

export type Exported = { 
/**
 * Absent if it would hold private text, and `include_private` was not set.
 */
file: ExportFile | null, 
/**
 * The titles of the private texts that it holds, or would hold, and the notes.
 */
private_sources: Array<string>, };

export type Fact = { 
/**
 * Such as "Kind" or "Funding".
 */
label: string, 
/**
 * Absent if it is unknown.
 */
value: string | null, 
/**
 * Where the value comes from, or why there is none.
 */
from: string, };

/**
 * Something that went wrong, in words for the user. It is never a verdict, and never holds a key.
 */
export type Failure = { kind: FailureKind, 
/**
 * The cause, as a whole sentence.
 */
message: string, 
/**
 * What the user can do about it, as a whole sentence.
 */
next_step: string, remedy?: Remedy, };

export type FailureKind = "input" | "settings" | "key" | "quota" | "network" | "service" | "gone" | "model" | "storage" | "cancelled" | "internal";

/**
 * Of all claims, the synthesiser's too. One that only repeats sound quotes is left out, and so is
 * one whose audit could not be finished.
 */
export type Faithfulness = { overall: Tally, 
/**
 * Stated confidence against what the audit found: high, medium, low.
 */
by_confidence: Array<Tally>, };

export type FileReport = { stored: AddReport, 
/**
 * The ids under which its documents are stored.
 */
ids: Array<string>, 
/**
 * The documents of other files of this name, beside which it was stored as a new one.
 */
namesakes: Array<string>, };

/**
 * All the documents that were read from one file.
 */
export type FileRequest = { 
/**
 * The name under which it was read.
 */
name: string, 
/**
 * The name is a full path or an address. Two different files may have one bare name.
 */
is_location: boolean, documents: Array<Document>, };

/**
 * Which library documents a search may return. An empty list restricts nothing.
 */
export type Filter = { collections?: Array<string>, sources?: Array<string>, 
/**
 * `YYYY`, `YYYY-MM` or `YYYY-MM-DD`, inclusive. A document passes if some day of its date
 * is in range, so one without a date, or with only a save date, does not.
 */
from?: string, 
/**
 * The last date, read like `from`.
 */
to?: string, 
/**
 * Ids of documents to leave out.
 */
exclude?: Array<string>, };

export type Finding = { verdict: Verdict, 
/**
 * A score from 0 to 1 for programs, which no reader is shown. UNCERTAIN has 0.
 */
confidence: number, 
/**
 * What a TRUE or a FALSE rests on, such as "One source: a document in your library".
 */
sourcing?: string, 
/**
 * One sentence.
 */
reason: string, 
/**
 * Each caution that the LLM overruled, or why it had no say.
 */
remarks?: Array<string>, 
/**
 * Why it is UNCERTAIN.
 */
doubt: Doubt | null, 
/**
 * What the user can do about an UNCERTAIN.
 */
next_step: string | null, 
/**
 * Such as "the on-device judge".
 */
decided_by: string, 
/**
 * The same, for programs. The first release's reports lack it.
 */
decider?: Decider | null, 
/**
 * Those that failed the audit stay here, with their objection.
 */
citations: Array<Citation>, 
/**
 * The closest passages that were not cited.
 */
nearest: Array<Excerpt>, 
/**
 * Sources that could not be searched, while others could.
 */
warnings: Array<Failure>, 
/**
 * The verdict is on whether someone said this, not on whether it is so.
 */
was_said: boolean, 
/**
 * What the evidence says instead.
 */
correction: Correction | null, 
/**
 * The day as of which the claim was read, as `YYYY-MM-DD`.
 */
as_of: string, 
/**
 * When the check ran, in ISO 8601.
 */
checked_at: string, 
/**
 * This is an earlier check's result.
 */
cached: boolean, trail: Trail, 
/**
 * How the sources' weights bore on the verdict, as sentences.
 */
weighing: Array<string>, disclosure: Disclosure, };

export type Force = "binding" | "advisory";

/**
 * The kind of place that a text came from, which says whether anyone may read it.
 */
export type FoundIn = "library" | "given" | "linked" | "public_service" | "own_server";

export type FoundName = { name: string, kind: NameKind, 
/**
 * Only its capitals speak for it.
 */
is_guess: boolean, };

export type HiddenKind = "person" | "organization" | "phone" | "email";

export type HistoryListing = { 
/**
 * Newest first.
 */
entries: Array<EntrySummary>, 
/**
 * How many match.
 */
total: number, 
/**
 * The ids of entries that cannot be read. They can still be removed.
 */
damaged: Array<string>, };

export type HistoryQuery = { 
/**
 * Each must stand in the claim, the page's title or address, a quote, a source's name or the review.
 */
words?: string, kind?: ReportKind, 
/**
 * A person's overruling counts before the machine's verdict.
 */
verdict?: Verdict, 
/**
 * Whether a person has approved or overruled it, or signed it off.
 */
decided?: boolean, offset?: number, limit?: number, };

/**
 * Some lines of an export. `importLibrary` in `pkg/runtime/transfer.ts` cuts a file into these.
 */
export type ImportPart = { 
/**
 * The file's first line.
 */
header: string, lines: Array<string>, 
/**
 * How many lines stand between the header and these.
 */
offset: number, is_last: boolean, };

/**
 * Who publishes a ClaimReview, and where.
 */
export type Imprint = { organisation?: string, 
/**
 * The address of the published fact check.
 */
url?: string, };

export type Interest = { 
/**
 * The cited source's title.
 */
title: string, statement: string, from: string, };

/**
 * What a job tells of itself while it runs. `index` is a claim's place in the `claims` event.
 */
export type JobEvent = { "type": "claims", claims: Array<Claim>, } | { "type": "nearest", index: number, passages: Array<Excerpt>, } | { "type": "waiting", on: string | null, } | { "type": "result", index: number, result: ClaimResult, } | { "type": "sentence", index: number, sentence: DraftSentence, } | { "type": "links", links: Array<LinkedSentence>, } | { "type": "link", index: number, result: LinkResult, } | { "type": "deliberation", event: DeliberationEvent, } | { "type": "stored", done: number, total: number, } | { "type": "exported", text: string, done: number, total: number, } | { "type": "transferring", done: number, total: number, } | { "type": "notice", failure: Failure, } | { "type": "indexing", done: number, total: number, };

export type JobSummary = { id: string, task: string, 
/**
 * The start of the first claim or query that it was about.
 */
subject: string | null, started: string, failure: Failure | null, totals: Totals, };

/**
 * A judge, which stands also for the embedder and the ranker that read what it reads.
 */
export type Judge = "light" | "large" | "multilingual";

/**
 * Which judge reads English.
 */
export type JudgeSize = "light" | "large";

export type JuryFinding = { winner: Side | null, 
/**
 * Why there is a winner, or why there is none. Code wrote this, from the scores.
 */
reason: string, 
/**
 * The proponent's, then the devil's advocate's.
 */
scorecards: Array<Scorecard>, 
/**
 * Where there is no winner: what the evidence does bear out, audited like any argument.
 */
synthesis: Array<Point>, };

export type KeptStory = { 
/**
 * Of its entry. Absent if it was not kept.
 */
id: string | null, 
/**
 * With any later rulings that the history had.
 */
report: DraftReport, };

export type Labelled = { label: Verdict, 
/**
 * `None` for a claim that was not checkable.
 */
verdict: Verdict | null, confidence: number, };

export type LabelledCase = { label: Verdict, 
/**
 * `None` for a claim that was not checkable.
 */
case: Case | null, };

export type LeftOut = { text: string, reason: string, };

/**
 * A way of weighing a case.
 */
export type Lens = "empiricist" | "philosopher" | "economist" | "historian" | "humanist" | "religious_scholar";

export type LensScore = { lens: Lens, 
/**
 * The four scores under this lens's weights, before penalties.
 */
score: Score, 
/**
 * The LLM's own unaudited words.
 */
comment: string, };

export type Link = { url: string, 
/**
 * Where it stands in the text, in UTF-16 units.
 */
start: number, };

export type LinkReport = { version: number, links: Array<LinkResult>, 
/**
 * The version of the rules and their thresholds.
 */
policy?: string, 
/**
 * The on-device judge, unless it was off.
 */
judge?: string, 
/**
 * How its words were changed after it was made. The judge would not read them alike again.
 */
altered?: Alteration, };

export type LinkResult = { url: string, 
/**
 * The claim as it is checked, which may be worded more fully than its span.
 */
text: string, 
/**
 * Its span in the text that was handed in, in UTF-16 units.
 */
start: number, end: number, } & ({ "state": "read", status: Status, objection: string | null, citations: Array<Citation>, } | { "state": "dead", failure: Failure, } | { "state": "unread", failure: Failure, } | { "state": "not_checkable", reason: string, });

export type LinkedSentence = { url: string, 
/**
 * The claim as it is checked, which may be worded more fully than its span.
 */
text: string, 
/**
 * Its span in the text that was handed in, in UTF-16 units.
 */
start: number, end: number, };

export type ListRequest = { collection?: string, offset?: number, 
/**
 * Without one, all documents are listed.
 */
limit?: number, };

export type Listing = { 
/**
 * One page, in the order of the titles.
 */
documents: Array<DocumentInfo>, 
/**
 * How many there are on all pages together.
 */
total: number, 
/**
 * Those of the whole library, whichever was asked for.
 */
collections: Array<CollectionInfo>, 
/**
 * How many documents of the whole library still wait for `index_library`.
 */
unindexed: number, };

export type LiveSettings = { key?: Secret, 
/**
 * A proxy that stands in for the service's origin.
 */
url?: string, };

export type LlmSettings = { provider: Provider, 
/**
 * Replaces the provider's usual address.
 */
url?: string, model: string, key?: Secret, 
/**
 * The id of an Anthropic workspace, for a key that spans several.
 */
workspace?: string, };

/**
 * Whether an LLM may decide.
 */
export type LlmStanding = "good" | "failed_exam" | "failed_spot_check";

export type MarkRequest = { ids: Array<string>, interview: boolean, };

export type Mode = "llm" | "quotation";

/**
 * What a set-up screen shows of a model.
 */
export type ModelInfo = { role: Role, 
/**
 * Its name on the Hugging Face hub.
 */
name: string, 
/**
 * The commit there that is downloaded.
 */
revision: string, licence: string, download_bytes: number, installed: boolean, };

export type ModelProgress = { role: Role, stage: ModelStage, 
/**
 * Bytes of this stage.
 */
done: number, total: number, };

export type ModelStage = "downloading" | "preparing" | "ready";

export type MoveRequest = { ids: Array<string>, 
/**
 * Without one, the documents leave their collections.
 */
collection?: string, };

/**
 * Confirms the names that were found, with these changes.
 */
export type NameConfirmation = { id: string, add: Array<AddedName>, remove: Array<string>, };

/**
 * A `name` is a pseudonym, or any form of a name.
 */
export type NameCorrection = { "action": "protect", name: string, kind: NameKind, } | { "action": "keep", name: string, } | { "action": "same", name: string, other: string, } | { "action": "forget", name: string, } | { "action": "public", institutions: Array<string> | null, };

export type NameInfo = { 
/**
 * Whether it is hidden under the present settings and library.
 */
is_protected: boolean, pseudonym: string, kind: NameKind, 
/**
 * The fullest comes first.
 */
forms: Array<string>, treatment: Treatment, };

export type NameKind = "person" | "organization";

export type NameList = { 
/**
 * It is fetched when anonymisation is first used.
 */
tagger: ModelInfo, names: Array<NameInfo>, 
/**
 * Words that the user wants left as they are.
 */
verbatim: Array<string>, 
/**
 * `*` at either end of one stands for any words.
 */
public_institutions: Array<string>, interviews: number, 
/**
 * The interviews whose names are not listed yet. `find_names` reads them.
 */
unread_interviews: number, 
/**
 * Those in other languages, which wait for `confirm_names`.
 */
unconfirmed: Array<UnconfirmedInterview>, };

export type NameReview = { 
/**
 * Empty if the text is no longer at hand.
 */
text: string, names: Array<FoundName>, 
/**
 * Stands for its words, so a changed text has another.
 */
id: string, title: string, 
/**
 * Its name, in English.
 */
language: string, };

/**
 * With neither field, it is for every interview that waits.
 */
export type NameReviewRequest = { 
/**
 * From a `confirm_names` remedy, or from the list of names.
 */
id?: string, 
/**
 * Interviews that are in no library. Those with nothing to confirm are left out.
 */
documents?: Array<Document>, };

/**
 * `claimed` is in the statement's words, and `given` in the source's.
 */
export type Objection = { "kind": "never_retrieved" } | { "kind": "no_longer_there" } | { "kind": "not_in_passage" } | { "kind": "not_quoted" } | { "kind": "void_source", because: string, } | { "kind": "gives_orders" } | { "kind": "unticked" } | { "kind": "may_be_misread", word: string, } | { "kind": "unnamed_subject", words: string, } | { "kind": "figure_differs", claimed: string, given: string, } | { "kind": "figure_near", claimed: string, given: string, } | { "kind": "figure_absent", claimed: string, } | { "kind": "figure_unlike", claimed: string, } | { "kind": "name_absent", name: string, } | { "kind": "other_subject", name: string, } | { "kind": "figure_of_another", name: string, } | { "kind": "misquoted", given: string | null, } | { "kind": "captions_differ" } | { "kind": "other_speaker", name: string, } | { "kind": "differs", claimed: string, given: string | null, } | { "kind": "not_found", claimed: string, } | { "kind": "other_period", claimed: string, given: string | null, } | { "kind": "does_not_recompute", claimed: string, unlike: [string, string] | null, } | { "kind": "debunked" } | { "kind": "hearsay" } | { "kind": "may_have_changed", as_of: string, dated: string | null, } | { "kind": "stale", as_of: string, dated: string, } | { "kind": "off_topic" } | { "kind": "from_memory" } | { "kind": "judge_disagrees" } | { "kind": "judge_unsure" } | { "kind": "other_time" } | { "kind": "critic_objects", model: string, words: string, } | { "kind": "llm_unsure", model: string, } | { "kind": "no_standing", model: string, standing: LlmStanding, } | { "kind": "needs_second_site" } | { "kind": "only_repeats" } | { "kind": "rumoured" } | { "kind": "uncorroborated" } | { "kind": "not_audited" } | { "kind": "only_leans" } | { "kind": "too_light", title: string, because: string, } | { "kind": "only_part" } | { "kind": "llm_differs", model: string, };

export type Observation = { rule: Rule, force: Force, } & ({ "outcome": "pass", 
/**
 * The statement's figures that pass without being the source's own, each with the
 * source's figure that it fits, if it was not worked out.
 */
matches?: Array<[string, string | null]>, } | { "outcome": "fail", objection: Objection, } | { "outcome": "not_run" });

/**
 * The user's LLM, and what it made of the whole claim.
 */
export type Opinion = { model: string, standing: LlmStanding, 
/**
 * Why it gave no verdict, if it gave none.
 */
doubt?: Doubt, 
/**
 * Its own sentence. Empty if that brought in something which no passage has.
 */
explanation: string, };

export type OtlpSettings = { 
/**
 * The collector's address, with or without `/v1/traces`.
 */
url: string, 
/**
 * Langfuse's public key, or Grafana's instance id. Without it the key is a bearer token.
 */
user?: string, key?: Secret, 
/**
 * Also send claims, queries, prompts, replies and the wording of errors.
 */
include_text?: boolean, };

/**
 * A question for the judge: does the evidence entail the statement?
 */
export type Pair = { evidence: string, statement: string, };

export type PanelEvent = { "step": "seated", seats: Array<Seat>, } | { "step": "testified", testimony: Testimony, } | { "step": "comparing" } | { "step": "briefing" };

export type PanelReport = { kind: "panel", experts: Array<Testimony>, 
/**
 * There is none without an LLM, or if the synthesiser failed.
 */
briefing: Briefing | null, 
/**
 * The gravest first.
 */
contradictions: Array<Contradiction>, 
/**
 * There is none without an LLM, since a quotation is faithful to itself.
 */
faithfulness: Faithfulness | null, version: number, 
/**
 * The motion or the question.
 */
text: string, mode: Mode, 
/**
 * What a reader must know before the rest, such as that it is quotation only.
 */
notice: string | null, 
/**
 * Without an LLM: how the quotes could be misread, and what was left out, each as a sentence.
 */
caveats?: Array<string>, 
/**
 * The day as of which the statements were read, as `YYYY-MM-DD`.
 */
as_of: string, 
/**
 * In ISO 8601.
 */
finished_at: string, 
/**
 * The text's language, such as `en`.
 */
language: string, model: string | null, audit_model: string | null, used_judge: boolean, 
/**
 * Without the exam, and without calls that had to be sent again.
 */
llm_calls: number, 
/**
 * The sources that answered.
 */
searched: Array<string>, 
/**
 * The titles of the documents that the user handed in.
 */
documents: Array<string>, searches: Array<SearchRecord>, coverage: Coverage, 
/**
 * What failed. All other work is in the report.
 */
setbacks: Array<Setback>, disclosure: Disclosure, 
/**
 * Its id in the history, if it was kept.
 */
entry?: string, 
/**
 * The version of the rules and their thresholds.
 */
policy?: string, 
/**
 * The on-device judge, unless it was off.
 */
judge?: string, 
/**
 * How its words were changed after it was made. The judge would not read them alike again.
 */
altered?: Alteration, };

export type PanelRequest = { 
/**
 * By default, a router chooses.
 */
experts?: Array<Expert>, 
/**
 * A debate's claim, hypothesis or policy statement, or a panel's question.
 */
text: string, 
/**
 * The day as of which it is read, as `YYYY-MM-DD`. By default, today.
 */
date?: string, 
/**
 * Where it was published. That page is not its own evidence.
 */
url?: string, 
/**
 * The text around it on its page, by which copies of that page are known.
 */
context?: string, 
/**
 * The collections of the library to search. By default, all of it.
 */
collections?: Array<string>, 
/**
 * Ids of documents to leave out.
 */
exclude?: Array<string>, 
/**
 * Sources to leave out: `library`, or a place in the settings' list, from `0`.
 */
skip_sources?: Array<string>, 
/**
 * Searched beside the library and the sources, and not stored.
 */
documents?: Array<Document>, 
/**
 * Nothing but `documents` is searched.
 */
only_documents?: boolean, 
/**
 * Another model at the same provider, for the audit, the jury and the contradictions.
 */
audit_model?: string, 
/**
 * Hides every name in what this job sends, whatever the settings say.
 */
anonymize?: boolean, 
/**
 * Put the report in the history.
 */
keep?: boolean, 
/**
 * It comes from a private window, so nothing of it is stored.
 */
is_private?: boolean, };

export type PictureLine = { 
/**
 * Left, top, right and bottom, in thousandths of the picture's width and height.
 */
frame: [number, number, number, number], start: number, end: number, };

export type Point = { 
/**
 * Unique in its report.
 */
id: string, 
/**
 * What was audited. Without an LLM, it is the source's own words, with a row's units spelt out.
 */
statement: string, 
/**
 * Why it matters, in an LLM's words. It is left out if it brings in outside facts.
 */
reasoning: string, 
/**
 * As its speaker stated it. A quotation has none.
 */
confidence: Confidence | null, 
/**
 * That of all its citations, which are read together. It is `missing` if it has none.
 */
status: Status, 
/**
 * Why it is not `supported`.
 */
objection: string | null, citations: Array<Citation>, 
/**
 * What its status was decided from. The first release's reports lack it.
 */
case?: Case | null, };

export type PrivacySettings = { 
/**
 * Hides the names in all outgoing text, and not only those that interviews hold.
 */
anonymize_everything?: boolean, };

export type Provider = "anthropic" | "openai" | "groq" | "gemini" | "openrouter" | "ollama" | "llama-cpp" | "openai-compatible";

/**
 * What a settings form shows of a provider.
 */
export type ProviderInfo = { provider: Provider, name: string, 
/**
 * The usual address, if there is one.
 */
url: string | null, needs_key: boolean, };

/**
 * What is left blank is taken from the LLM's settings, if it is of the same provider.
 */
export type ProviderSearchSettings = { key?: Secret, 
/**
 * Replaces the provider's usual address.
 */
url?: string, model?: string, 
/**
 * The id of an Anthropic workspace, for a key that spans several.
 */
workspace?: string, };

export type Publication = { version: number, url: string | null, title: string | null, verdicts: Array<PublishedVerdict>, };

export type PublishRequest = { 
/**
 * The text that was checked.
 */
text: string, url?: string, title?: string, 
/**
 * The results that the editor approved.
 */
claims: Array<ClaimResult>, };

export type Published = { publication: Publication, left_out: Array<LeftOut>, };

export type PublishedQuote = { quote: string, title: string, source: string, date: string | null, link: string, };

export type PublishedVerdict = { 
/**
 * Exactly as they stand in the article.
 */
words: string, 
/**
 * The text on either side, which tells repeats apart.
 */
before: string, after: string, 
/**
 * The claim as it was checked.
 */
claim: string, verdict: Verdict, was_said: boolean, 
/**
 * What a TRUE or a FALSE rests on, counting only the quotes that are published.
 */
sourcing?: string, checked_at: string, quotes: Array<PublishedQuote>, };

export type PushReport = { 
/**
 * Documents of which every passage was stored.
 */
documents: number, passages: number, 
/**
 * Passages of an earlier push that their documents no longer have.
 */
dropped: number, 
/**
 * False for an OpenSearch that lacks the k-NN plug-in.
 */
has_vectors: boolean, 
/**
 * One for each document that the index refused, in whole or in part.
 */
failures: Array<Failure>, };

export type RatedSentence = { text: string, 
/**
 * Its span in the text that was handed in, in UTF-16 units.
 */
start: number, end: number, checkworthy: boolean, };

/**
 * A passage that was found and not cited.
 */
export type Rejected = { excerpt: Excerpt, why: string, };

export type Remark = { 
/**
 * The claim, point or motion.
 */
about: string, text: string, };

/**
 * What a host may offer in a button, so that it never has to read a message.
 */
export type Remedy = { "type": "allow_link", url: string, } | { "type": "allow_all_sites" } | { "type": "allow_models", mirror: string | null, } | { "type": "add_languages" } | { "type": "confirm_names", id: string, } | { "type": "choose_date_order" } | { "type": "choose_model" };

export type ReplacedSpan = { kind: HiddenKind, 
/**
 * In UTF-16 units of the original.
 */
start: number, end: number, replacement: string, 
/**
 * Where the replacement starts in the new text.
 */
new_start: number, };

export type Replay = { scores: Scores, 
/**
 * Those that stopped any verdict.
 */
vetoes: Array<Veto>, };

export type Report = { version: number, claims: Array<ClaimResult>, disclosure: Disclosure, 
/**
 * The version of the rules and their thresholds.
 */
policy?: string, 
/**
 * The on-device judge, unless it was off.
 */
judge?: string, 
/**
 * How its words were changed after it was made. The judge would not read them alike again.
 */
altered?: Alteration, };

export type ReportExport = { format: ExportFormat, 
/**
 * Entries of the history, with their reviews.
 */
ids?: Array<string>, 
/**
 * Reports that are not in the history.
 */
reports?: Array<Report | DebateReport | PanelReport | DraftReport>, 
/**
 * The user has been warned, and wants private text included.
 */
include_private?: boolean, 
/**
 * Leaves out the user's notes, and the reasons for her rulings.
 */
without_notes?: boolean, 
/**
 * With pseudonyms in place of the protected names.
 */
anonymize?: boolean, imprint?: Imprint, 
/**
 * For `docx`: the file that a draft in `reports` was read from. An entry has its own.
 */
word_file?: WordFile, 
/**
 * It comes from a private window, so nothing of it is stored.
 */
is_private?: boolean, };

export type ReportKind = "check" | "debate" | "panel" | "draft";

export type Restored = { added: number, 
/**
 * The backup had the later review.
 */
updated: number, unchanged: number, 
/**
 * One for each line that was left out.
 */
problems: Array<Failure>, };

export type Review = { note: string, decision: Decision | null, 
/**
 * In ISO 8601, or empty if nobody has touched it.
 */
changed_at: string, };

export type ReviewAction = "approve" | "overrule" | "withdraw";

export type ReviewChange = { id: string, 
/**
 * Replaces the note.
 */
note?: string, action?: ReviewAction, 
/**
 * To overrule takes a verdict and a reason.
 */
verdict?: Verdict, reason?: string, };

export type Role = "embedder" | "ranker" | "judge" | "large_judge" | "tagger" | "multilingual_embedder" | "multilingual_ranker" | "multilingual_judge";

/**
 * In the order in which their objections are told.
 */
export type Rule = "quote" | "source" | "orders" | "subject" | "figures" | "names" | "quotation" | "period" | "arithmetic" | "debunk" | "hearsay" | "dates" | "relevance" | "grounding";

/**
 * A part of a page that is being scanned.
 */
export type Scan = { 
/**
 * Any name for one visit to a page. Paid calls are counted under it.
 */
page: string, 
/**
 * Text that the page adds later is a new part.
 */
part: number, 
/**
 * Nobody asked for this scan.
 */
automatic?: boolean, };

export type Score = { value: number, 
/**
 * How the value came about.
 */
explanation: string, };

/**
 * Scores run from 0 to 100. Penalties can take the total below 0.
 */
export type Scorecard = { side: Side, 
/**
 * An LLM's opinion. Absent if the jury could not be asked.
 */
logic: Score | null, 
/**
 * An LLM's opinion, like `logic`. Absent too for a side that had no turn in which to rebut.
 */
rebuttal_strength: Score | null, 
/**
 * Computed in code, like all that follows.
 */
evidence_quality: Score, citation_accuracy: Score, 
/**
 * Each is subtracted from the total.
 */
penalties: Array<Score>, lenses: Array<LensScore>, total: Score, };

/**
 * A share is `None` when it would be a share of nothing.
 */
export type Scores = { claims: number, 
/**
 * How many got TRUE or FALSE.
 */
verdicts: number, wrong: number, 
/**
 * Right verdicts, over all verdicts.
 */
precision: number | null, 
/**
 * The same, for FALSE alone.
 */
false_precision: number | null, 
/**
 * Right verdicts, over all claims labelled TRUE or FALSE.
 */
recall: number | null, 
/**
 * The expected calibration error of the verdicts' confidence, in ten equal bins.
 */
calibration_error: number | null, };

export type Search = { query: string, top_k: number, 
/**
 * The years of publication, inclusive. An undated document is then left out.
 */
from_year: number | null, to_year: number | null, 
/**
 * Words of the publisher's name or of the title.
 */
source: string | null, };

/**
 * A document, shown by its best passage.
 */
export type SearchHit = { collection: string | null, score: number, doc_id: string, chunk_id: string, title: string, 
/**
 * The publisher if it is known, or else the source that was searched.
 */
source: string, date: string | null, authors: Array<string>, licence: string | null, 
/**
 * Opens the source at the quote. Always http(s).
 */
link: string | null, 
/**
 * The library holds the document, so it can be opened by `doc_id`.
 */
in_library: boolean, is_interview: boolean, 
/**
 * The first release's reports lack it.
 */
found_in?: FoundIn, 
/**
 * When a web search gave the page, such as `2026-06-15T12:00:00Z`.
 */
read_at?: string, 
/**
 * Only a search service's piece of the page was read, and not what stands around it.
 */
is_snippet: boolean, page: number | null, 
/**
 * Where else it stands, in words: "Sheet Costs, cell D4", "12:05, Ada Reck" or "paragraph 2.1".
 */
place?: string, 
/**
 * Exactly the document's text from `start` to `end`, which count UTF-16 units.
 */
quote: string, start: number, end: number, 
/**
 * The words around the quote.
 */
before: string, after: string, 
/**
 * Who the source is. Only a citation has it.
 */
profile?: SourceProfile, };

export type SearchMode = "keyword" | "vector" | "hybrid";

export type SearchRecord = { 
/**
 * Such as "Proponent" or "Finance".
 */
by: string, search: Search, 
/**
 * The title of each passage that it returned.
 */
found: Array<string>, };

export type SearchRequest = { text: string, 
/**
 * Hybrid by default. Keyword search needs no model.
 */
mode?: SearchMode, filter?: Filter, 
/**
 * How many documents, 10 by default.
 */
limit?: number, 
/**
 * Leaves out what is merely the nearest, and finds file names and authors too.
 */
only_matches?: boolean, };

export type Searched = { 
/**
 * Those that answered.
 */
sources: Array<string>, is_complete: boolean, 
/**
 * Some passage is on the topic, by the ranker's measure.
 */
has_found: boolean, };

export type Seat = { expert: Expert, 
/**
 * Why this expert was called.
 */
reason: string, };

/**
 * A key or password. It has no `Display`, and `Debug` hides it, so it cannot slip into a message.
 */
export type Secret = string;

export type Selection = { 
/**
 * The sources that answered.
 */
searched: Array<string>, queries: Array<string>, 
/**
 * Each failure, as a sentence.
 */
failed: Array<string>, 
/**
 * Blocked domains that turned up, and were left out.
 */
blocked: Array<string>, };

export type Setback = { 
/**
 * Such as "Proponent, round 2".
 */
during: string, failure: Failure, };

/**
 * Until it is configured, the engine searches the library alone and sends nothing anywhere.
 */
export type Settings = { use_library: boolean, sources: Array<SourceSettings>, llm?: LlmSettings, 
/**
 * Someone with an LLM may do without the judge, and save its download.
 */
use_judge: boolean, 
/**
 * By default the light one.
 */
judge?: JudgeSize, 
/**
 * Lets the multilingual models be used, and be downloaded when a text first needs them.
 */
other_languages?: boolean, 
/**
 * Local or private origins, such as `http://wiki.lan:8080`, whose links may be read.
 */
allowed_origins?: Array<string>, privacy?: PrivacySettings, 
/**
 * By default there is no cap.
 */
spending?: Spending, trace?: TraceSettings, 
/**
 * Switches on the look-up of retractions, corrections and funders.
 */
crossref?: CrossrefSettings, };

export type SetupInfo = { models: Array<ModelInfo>, 
/**
 * The optional download for other languages.
 */
language_models: Array<ModelInfo>, 
/**
 * Their names, in English.
 */
languages: Array<string>, providers: Array<ProviderInfo>, sources: Array<SourceInfo>, };

export type Severity = "high" | "medium" | "low";

export type Side = "proponent" | "devils_advocate";

export type SignOff = { name: string, 
/**
 * In ISO 8601.
 */
at: string, 
/**
 * What was signed: `DraftReport::digest`.
 */
digest: string, };

/**
 * What was measured when the on-device judge read an exhibit.
 */
export type Signals = { judge: Judge, 
/**
 * The judge's probabilities, as logits.
 */
entails: number, contradicts: number, 
/**
 * For a source that entails the statement: whether it presents that as confirmed, as a logit.
 */
vouches?: number, 
/**
 * The ranker's logit.
 */
relevance: number, 
/**
 * The share of the statement's terms that the evidence has.
 */
coverage: number, terms: number, 
/**
 * In a draft: how many of its figures, ranks and quotations code has found in the evidence.
 */
anchors?: number, 
/**
 * For the multilingual judge, within one language: how many terms the evidence lacks. A "not" on
 * one side only counts as one.
 */
missing?: number, 
/**
 * The source has a "may" or a "plans to" that the statement lacks.
 */
is_hedged: boolean, 
/**
 * The source has the statement word for word.
 */
is_echo: boolean, 
/**
 * No passage that was found is closer to the statement.
 */
is_closest: boolean, };

/**
 * Headings, paragraphs and list items need none, since the text itself marks them.
 */
export type SourceBlock = { "kind": "table" } & SourceTable | { "kind": "turn" } & SourceTurn | { "kind": "picture" } & SourcePicture | { "kind": "dateline", 
/**
 * `YYYY-MM-DD`
 */
date: string, start: number, end: number, };

/**
 * Its span has the value alone, without the header before it.
 */
export type SourceCell = { 
/**
 * Its place among the table's columns, from 0, which in a spreadsheet is column A.
 */
column: number, start: number, end: number, };

/**
 * One string in a source's settings.
 */
export type SourceField = { name: string, label: string, type: SourceFieldType, required: boolean, 
/**
 * What applies while the field is blank.
 */
default?: string, advanced: boolean, hint?: string, };

export type SourceFieldType = "url" | "secret" | "text";

export type SourceGroup = "live" | "endpoint";

/**
 * What a settings screen shows of a kind of source.
 */
export type SourceInfo = { kind: string, name: string, group: SourceGroup, 
/**
 * What it is good for, as a whole sentence.
 */
about: string, 
/**
 * What the service is sent, as a whole sentence.
 */
receives: string, 
/**
 * What to know before switching it on.
 */
terms?: string, terms_url?: string, 
/**
 * Whether it searches the whole web, so that first run should offer it.
 */
is_web_search: boolean, 
/**
 * Where it is called unless its `url` field is set. A `*` stands for any subdomain.
 */
origin?: string, 
/**
 * Whether searches are billed, at least beyond a free allowance.
 */
costs_money: boolean, 
/**
 * What a search costs, as a whole sentence.
 */
price?: string, 
/**
 * It searches through this provider of LLMs, whose settings fill in those that it lacks. It
 * then fetches the pages that were found.
 */
provider?: Provider, fields: Array<SourceField>, };

export type SourceKind = "primary_record" | "peer_reviewed" | "preprint" | "news" | "reference_work" | "press_release" | "fact_check";

/**
 * The words that were recognised in a picture, or on one scanned page.
 */
export type SourcePicture = { lines?: Array<PictureLine>, 
/**
 * The words that may have been misread.
 */
doubtful?: Array<TextSpan>, 
/**
 * A PNG copy without colours or metadata, in base 64, to show a quote's place on.
 */
image?: string, start: number, end: number, };

/**
 * What is known of a cited source.
 */
export type SourceProfile = { 
/**
 * All of it in words, to be shown in this order.
 */
facts: Array<Fact>, kind: SourceKind | null, domain: string | null, doi: string | null, is_retracted: boolean, 
/**
 * The news agency that it credits.
 */
agency: string | null, 
/**
 * The user's own note on its domain.
 */
note: DomainNote | null, 
/**
 * How much it counts, where 1 is an ordinary source and 0 is none.
 */
weight: number, 
/**
 * Why it has that weight, reading on after "because".
 */
weighed_because: string, 
/**
 * Hashes of its sentences, by which its copies are known.
 */
story: string, };

/**
 * One line of the text.
 */
export type SourceRow = { 
/**
 * In a spreadsheet or a CSV file, from 1. With a cell's column it makes the address.
 */
number?: number, 
/**
 * The subheading inside the table that it stands under.
 */
section?: string, 
/**
 * Those that are not empty.
 */
cells: Array<SourceCell>, start: number, end: number, };

/**
 * A remote source that the user has switched on: its `kind`, and a string for each field that the
 * kind's `SourceInfo` lists. A blank field counts as left out.
 */
export type SourceSettings = { "kind": "wikipedia", 
/**
 * The `api.php` of another MediaWiki.
 */
url?: string, 
/**
 * The user's e-mail address or web site, by which Wikimedia allows a program more requests.
 */
contact?: string, } | { "kind": "anthropic-search" } & ProviderSearchSettings | { "kind": "openai-search" } & ProviderSearchSettings | { "kind": "openrouter-search" } & ProviderSearchSettings | { "kind": "tavily-trial", 
/**
 * A proxy that stands in for the service's origin.
 */
url?: string, } | { "kind": "tavily" } & LiveSettings | { "kind": "perplexity" } & LiveSettings | { "kind": "google-fact-check" } & LiveSettings | { "kind": "europe-pmc" } & LiveSettings | { "kind": "guardian" } & LiveSettings | { "kind": "elasticsearch" } & EndpointSettings | { "kind": "opensearch" } & EndpointSettings | { "kind": "chroma" } & EndpointSettings | { "kind": "postgrest" } & EndpointSettings | { "kind": "json" } & EndpointSettings;

export type SourceTable = { 
/**
 * Its title and notes, which often hold the unit: "Table 1: Spending (£000)".
 */
caption?: string, sheet?: string, 
/**
 * Each column's headers from the top down, joined by ", ". Empty where it has none.
 */
columns: Array<string>, rows: Array<SourceRow>, };

/**
 * Settings that may not have been saved yet.
 */
export type SourceTest = { source: SourceSettings, 
/**
 * A web search may take its key from this.
 */
llm?: LlmSettings, 
/**
 * The embedder may be downloaded, to test an endpoint's vectors against it.
 */
may_download?: boolean, };

/**
 * What one person says without a break. Its span has the words alone, without the name before them.
 */
export type SourceTurn = { speaker?: string, 
/**
 * Each cue's place in the text, and its time in the recording in whole seconds.
 */
times?: Array<[number, number]>, 
/**
 * The words are from captions, which can be wrong.
 */
is_captioned?: boolean, start: number, end: number, };

/**
 * One thing that a job did.
 */
export type Span = { kind: SpanKind, 
/**
 * A stage's, source's or model's name. Never the user's text.
 */
name: string, 
/**
 * The claim or query that it was about.
 */
subject?: string, started: string, milliseconds: number, failure?: Failure, exchange?: Exchange, };

export type SpanKind = "stage" | "search" | "search_call" | "llm" | "cache_hit";

/**
 * Caps on paid calls: those to an LLM other than Ollama, and to a web search that bills.
 */
export type Spending = { per_page?: number, 
/**
 * A day ends at midnight UTC.
 */
per_day?: number, 
/**
 * A scan that nobody asked for may make paid calls.
 */
automatic?: boolean, };

export type Stance = "supports" | "refutes";

export type Standing = "trusted" | "demoted" | "blocked";

/**
 * Whether the source bears out the use that was made of it. Only `supported` can carry a verdict.
 */
export type Status = "supported" | "weak" | "unsupported" | "missing";

export type SteerRequest = { 
/**
 * From the debate's `started` event.
 */
id: string, 
/**
 * They are searched at once in a pause, and otherwise when the round is over.
 */
documents?: Array<Document>, 
/**
 * A page or PDF to add, which the user named herself. Never give it a link from a page.
 */
url?: string, direction?: Direction, };

/**
 * The rules, as a reader is shown them.
 */
export type Step = "quote" | "specifics" | "arithmetic" | "meaning" | "grounding";

export type StepResult = { step: Step, passed: boolean, 
/**
 * What was found, as a whole sentence.
 */
note: string, };

/**
 * A story as the history has it.
 */
export type Story = { 
/**
 * Of its entry.
 */
id: string, report: DraftReport, sources: Array<Document>, word_file: WordFile | null, url: string | null, review: Review, };

export type StorySource = { id: string, title: string, 
/**
 * Of its text, date and blocks.
 */
digest: string, };

export type StoryToKeep = { report: DraftReport, 
/**
 * Those that `draft` was given.
 */
sources: Array<Document>, 
/**
 * The file from which this very text was read.
 */
word_file?: WordFile, 
/**
 * The page or the file that the draft came from.
 */
url?: string, 
/**
 * It comes from a private window, so nothing of it is stored.
 */
is_private?: boolean, };

export type Tally = { confidence: Confidence | null, claims: number, supported: number, weak: number, unsupported: number, missing: number, 
/**
 * The share that is supported, from 0 to 1. There is none without claims.
 */
rate: number | null, };

export type Task<Input, Output> = { input: Input, output: Output, };

export type Tasks = { 
/**
 * Applies to the jobs that start afterwards.
 */
configure: Task<Settings, null>, setup_info: Task<null, SetupInfo>, 
/**
 * Downloads and loads the models that the settings need.
 */
prepare_models: Task<null, null>, 
/**
 * Downloads the models for other languages, and indexes the library with them.
 */
prepare_languages: Task<null, null>, 
/**
 * Deletes those models, and what an unfinished download left of them.
 */
remove_languages: Task<null, null>, list_llm_models: Task<LlmSettings, Array<string>>, test_llm: Task<LlmSettings, null>, 
/**
 * Sets the model exam, in a dozen short calls, and keeps the result.
 */
examine_llm: Task<LlmSettings, ExamResult>, 
/**
 * The result that was kept. It calls no LLM.
 */
exam_result: Task<LlmSettings, ExamResult | null>, 
/**
 * Makes a real query, and says in one sentence what came of it.
 */
test_source: Task<SourceTest, string>, 
/**
 * A `notice` event names each item that had no text or was cut short.
 */
read_zotero: Task<ZoteroSettings, Array<Document>>, check: Task<CheckRequest, Report>, 
/**
 * The report of a check that was stopped, from the results that its events gave.
 */
report_of: Task<Array<ClaimResult>, Report>, 
/**
 * The claims that a scan would check. It needs no model.
 */
find_claims: Task<CheckRequest, Array<Claim>>, 
/**
 * The claims of a scan that are in view are checked next.
 */
look_at: Task<View, null>, 
/**
 * Asks of each linked sentence whether the linked page says this.
 */
audit_links: Task<CheckRequest, LinkReport>, 
/**
 * Takes the name of a scanned page, if any.
 */
usage: Task<string | null, Usage>, audit: Task<AuditRequest, AuditResult>, score: Task<Array<Labelled>, Scores>, 
/**
 * Decides saved cases again, and counts what each rule stopped. It needs no model.
 */
replay: Task<Array<LabelledCase>, Replay>, clear_cache: Task<null, null>, 
/**
 * Each sentence of a text, and whether it is worth checking. It needs no model.
 */
rate_sentences: Task<string, Array<RatedSentence>>, 
/**
 * On return the documents are stored, and can be found by keyword. One that names no
 * collection stays in the collection of the document that it replaces.
 */
add_documents: Task<Array<Document>, AddReport>, 
/**
 * As `add_documents`, but it replaces only the earlier version of the same file, and all of it.
 */
add_file: Task<FileRequest, FileReport>, 
/**
 * Computes the vectors that are missing.
 */
index_library: Task<null, null>, 
/**
 * Indexes the library if vectors were damaged or another embedder's. Run it before a search.
 */
restore_vectors: Task<null, null>, 
/**
 * Fails on a name that none of the library's collections has.
 */
require_collections: Task<Array<string>, null>, get_document: Task<string, Document | null>, list_documents: Task<ListRequest, Listing>, 
/**
 * The best documents, best first.
 */
search_library: Task<SearchRequest, Array<SearchHit>>, 
/**
 * Takes ids, and returns how many of them the library held.
 */
remove_documents: Task<Array<string>, number>, 
/**
 * Returns how many of the documents the library holds.
 */
move_documents: Task<MoveRequest, number>, 
/**
 * Returns how many of the documents the library holds.
 */
date_documents: Task<DateRequest, number>, 
/**
 * Sends the file in `exported` events, and returns the number of documents.
 */
export_library: Task<ExportRequest, number>, import_part: Task<ImportPart, AddReport>, 
/**
 * Fetches a page or PDF that the user named herself. Never give it a link from a page.
 */
read_url: Task<string, Document>, 
/**
 * It calls no LLM. Without one, it is all zeros.
 */
estimate_debate: Task<DebateRequest, Estimate>, debate: Task<DebateRequest, DebateReport>, 
/**
 * Adds documents to a running debate, or tells it how to go on. If it fails, nothing has changed.
 */
steer_debate: Task<SteerRequest, null>, estimate_panel: Task<PanelRequest, Estimate>, panel: Task<PanelRequest, PanelReport>, 
/**
 * A `claims` event has the sentences, and a `sentence` event follows for each.
 */
draft: Task<DraftRequest, DraftReport>, 
/**
 * Run it after each `draft`, unless no history is kept. It replaces the story's entry, but
 * not her note, her later rulings or a later version. A fault is a `notice`, and costs no result.
 */
keep_story: Task<StoryToKeep, KeptStory>, 
/**
 * Rules on a finding or signs off, and returns the report to go on with.
 */
act_on_story: Task<DeskRequest, DraftReport>, 
/**
 * Takes an entry's id, or the start of one.
 */
open_story: Task<string, Story>, 
/**
 * Takes the `url` that a story was kept with, and returns its last report.
 */
find_story: Task<string, DraftReport | null>, 
/**
 * Hides every name in a text, whatever the settings say.
 */
anonymize: Task<AnonymizeRequest, Anonymized>, 
/**
 * A text as it would be sent under the present settings.
 */
preview_text: Task<AnonymizeRequest, Anonymized>, 
/**
 * Takes an id. The document as it would be sent under the present settings.
 */
preview_document: Task<string, DocumentPreview>, 
/**
 * Any report, with the pseudonyms that would be sent in place of its names.
 */
anonymize_report: Task<AnyReport, AnyReport>, 
/**
 * Returns how many of the documents the library holds.
 */
mark_interviews: Task<MarkRequest, number>, 
/**
 * Has the tagger read the interviews that it has not, with `indexing` events.
 */
find_names: Task<null, NameList>, 
/**
 * It runs no model.
 */
list_names: Task<null, NameList>, correct_name: Task<NameCorrection, NameList>, 
/**
 * The names found in interviews that wait for her, with `indexing` events.
 */
review_names: Task<NameReviewRequest, Array<NameReview>>, 
/**
 * Lets an interview in another language be sent, with pseudonyms.
 */
confirm_names: Task<NameConfirmation, null>, 
/**
 * Copies the library into an Elasticsearch or OpenSearch index, which it creates if need be.
 * Protected names are replaced in the text, the labels and the vectors.
 */
push_library: Task<SourceSettings, PushReport>, 
/**
 * Takes a day as `YYYY-MM-DD`. By default, the latest.
 */
list_traces: Task<string | null, TraceListing>, get_trace: Task<string, Trace | null>, clear_traces: Task<null, null>, 
/**
 * Sends an empty trace.
 */
test_otlp: Task<OtlpSettings, null>, publish: Task<PublishRequest, Published>, list_history: Task<HistoryQuery, HistoryListing>, 
/**
 * Takes an id, or the start of one.
 */
get_entry: Task<string, Entry>, review_entry: Task<ReviewChange, Review>, 
/**
 * Their claims leave the cache and the traces too, which are read once for all of them.
 */
remove_entry: Task<EntryIds, null>, 
/**
 * Also clears the cache and the traces, which hold the same claims.
 */
clear_history: Task<null, null>, 
/**
 * Sends the file in `exported` events.
 */
back_up_history: Task<null, BackedUp>, restore_history: Task<BackupPart, Restored>, export_reports: Task<ReportExport, Exported>, verify: Task<AnyReport, Verification>, 
/**
 * As JSON, this is the file that a newsroom shares.
 */
list_domains: Task<null, DomainList>, 
/**
 * Replaces the note on a domain. One that says nothing removes it.
 */
note_domain: Task<DomainNote, DomainList>, 
/**
 * Takes a shared file's text. Its notes replace those on the same domains.
 */
import_domains: Task<string, DomainList>, };

/**
 * Only the claims are audited. The rest is the LLM's own words, and is empty without one.
 */
export type Testimony = { seat: Seat, perspective: string, claims: Array<Point>, confidence: Confidence | null, uncertainties: Array<string>, follow_up_questions: Array<string>, 
/**
 * Its work was lost to a failure, which is among the report's `setbacks`.
 */
failed: boolean, };

/**
 * In UTF-16 units of the document's text.
 */
export type TextSpan = { start: number, end: number, };

export type Totals = { jobs: number, milliseconds: number, llm_calls: number, 
/**
 * Those of LLM calls, and of web searches through an LLM's provider.
 */
input_tokens: number, output_tokens: number, searches: number, cache_hits: number, 
/**
 * Each distinct failure of a job. Being cancelled is none.
 */
errors: number, };

export type Trace = { version: number, job: JobSummary, 
/**
 * In the order in which they began.
 */
spans: Array<Span>, 
/**
 * They count in the totals.
 */
spans_left_out: number, };

export type TraceListing = { 
/**
 * Newest first.
 */
days: Array<DayTotals>, 
/**
 * Those of the day that was asked for, newest first.
 */
jobs: Array<JobSummary>, };

export type TraceSettings = { 
/**
 * Keep traces on the device, as by default.
 */
keep?: boolean, otlp?: OtlpSettings, };

/**
 * How a claim was checked. The audit's steps are with each citation.
 */
export type Trail = { queries: Array<string>, 
/**
 * The sources that answered.
 */
searched: Array<string>, rejected: Array<Rejected>, 
/**
 * What the verdict was decided from. The first release's reports lack it.
 */
case?: Case | null, };

export type Treatment = "found" | "always" | "verbatim";

export type Turn = { 
/**
 * From 1.
 */
round: number, side: Side, arguments: Array<DebateArgument>, 
/**
 * The speaker now accepts the other side's position.
 */
concedes: boolean, 
/**
 * What the speaker looked for and could not find, in its own unaudited words.
 */
gaps: Array<string>, 
/**
 * The turn was lost to a failure, which is among the report's `setbacks`.
 */
failed: boolean, };

export type Unchecked = { 
/**
 * A phrase for a list.
 */
what: string, 
/**
 * The fields that hold it: a name, or `parent.name`. Everything under them is meant.
 */
fields: string[], };

export type UnconfirmedInterview = { 
/**
 * Stands for its words, so a changed text has another.
 */
id: string, title: string, 
/**
 * Its name, in English.
 */
language: string, };

/**
 * Paid calls made.
 */
export type Usage = { today: number, page: number, 
/**
 * Today's spot checks of an LLM. Those of a paid one are among `today`.
 */
spot_checks: number, };

export type Vanished = { id: string, 
/**
 * Its title, or else its first words.
 */
title: string, };

export type Verdict = "TRUE" | "FALSE" | "UNCERTAIN";

export type Verification = { 
/**
 * There is no fault.
 */
passed: boolean, 
/**
 * How many quotes were found again in their passages.
 */
quotes: number, 
/**
 * How many rulings the audit made again.
 */
readings: number, 
/**
 * How many verdicts, sentences and cited points the report has.
 */
conclusions: number, 
/**
 * How many of those could not be repeated.
 */
unrepeated: number, faults: Array<Remark>, 
/**
 * What an LLM decided, and what today's rules or judge would decide otherwise.
 */
not_repeatable: Array<Remark>, 
/**
 * All else that the report says. Any other field that was changed is a fault.
 */
unchecked: Array<Unchecked>, };

/**
 * The verdicts that one rule or threshold alone stopped.
 */
export type Veto = { by: string, right: number, wrong: number, };

/**
 * The span of a part that is on screen, in UTF-16 units.
 */
export type View = { page: string, part: number, start: number, end: number, };

/**
 * The source of one quote.
 */
export type Witness = { title: string, 
/**
 * The same for sources that are not independent: one site, one story, or the same words.
 */
origin: number, 
/**
 * 1 is an ordinary source.
 */
weight: number, 
/**
 * Reads on after "because".
 */
weighed_because: string, 
/**
 * Anyone could have put it there.
 */
is_on_the_web: boolean, 
/**
 * It is also no record, journal or reference work, and neither a link of the text nor on her own server.
 */
is_on_the_open_web: boolean, 
/**
 * The user keeps it in her library, or handed it in.
 */
is_chosen: boolean, is_fact_check: boolean, };

/**
 * The Word file that a draft came as.
 */
export type WordFile = { name: string, base64: string, };

/**
 * Some words, and which of the two texts has them.
 */
export type WordRun = { text: string, side: WordSide, };

export type WordSide = "both" | "draft" | "source";

export type ZoteroSettings = { 
/**
 * Asks the Zotero app, at http://localhost:23119, and not https://api.zotero.org.
 */
local?: boolean, key?: Secret, 
/**
 * A user's number. By default, that of the key's owner.
 */
user?: string, 
/**
 * A group's number, to read its library in place of the user's.
 */
group?: string, 
/**
 * The key of one Zotero collection, such as `9KH9TNSJ`.
 */
collection?: string, 
/**
 * Replaces the usual address.
 */
url?: string, };
