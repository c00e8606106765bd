use std::rc::Rc;

use futures::executor::block_on;
use serde_json::{Value, json};

use super::{Expert, Panel, PanelReport, estimate};
use crate::deliberation::fakes::{self, Stage, document, point};
use crate::deliberation::{Deliberation, Severity};
use crate::host::{FailureKind, Result};
use crate::library::Document;
use crate::verdict::{Decider, Status, Step};

const QUESTION: &str = "What does the hydrogen programme provide?";
const LOW_COST: &str = "The hydrogen plant cost $40 million.";
const HIGH_COST: &str = "The hydrogen plant cost $90 million.";
const LAW: &str = "Parliament voted for the hydrogen law.";

fn sit(deliberation: Deliberation<'static>) -> Result<PanelReport> {
    block_on(Panel { deliberation, experts: Vec::new(), events: &|_| () }.sit())
}

fn documents() -> Vec<Rc<Document>> {
    vec![
        document("Bid", "2025", LOW_COST),
        document("Audit", "2025", HIGH_COST),
        document("Gazette", "2025", LAW),
    ]
}

/// The router calls three experts.
fn stage(script: impl Fn(&str, &Value) -> Option<Value> + 'static) -> Stage {
    Stage::new(move |role, question| {
        let called =
            ["Finance", "Policy", "Industry"].map(|name| json!({"expert": name, "reason": "Apt."}));
        script(role, question).or((role == "panel").then(|| json!({"panel": called})))
    })
}

fn each_quotes_one(role: &str, question: &Value) -> Option<Value> {
    let quote = match question["your_field"].as_str()? {
        "Finance" => HIGH_COST,
        "Industry" => LOW_COST,
        _ => LAW,
    };
    (role == "claims").then(|| json!({"claims": [point(question, quote, &[quote])]}))
}

#[test]
fn three_experts_who_add_dollars_to_a_percentage_all_fail_at_the_arithmetic() {
    let credit = "The hydrogen programme also offers a 30% tax credit.";
    for (appropriation, total) in [
        ("The hydrogen programme has an appropriation of $8 billion.", "$38 billion"),
        ("The hydrogen programme has an appropriation of $8 billion.", "$10.4 billion"),
        ("The hydrogen programme appropriates a total of $750 million.", "$780 million"),
    ] {
        let stage = stage(move |role, question| {
            let statement = match question["your_field"].as_str()? {
                "Finance" => format!("The hydrogen programme provides a total of {total}."),
                "Policy" => format!("The appropriation plus the 30% tax credit comes to {total}."),
                _ => format!("Combined, the appropriation and the credit are worth {total}."),
            };
            let claim = point(question, &statement, &[appropriation, credit]);
            (role == "claims").then(|| json!({"claims": [claim]}))
        });
        let documents =
            vec![document("Act", "2025", appropriation), document("Code", "2025", credit)];
        let report = sit(stage.deliberation(QUESTION, documents)).unwrap();
        assert_eq!(report.experts.len(), 3);
        for claim in report.experts.iter().map(|expert| &expert.claims[0]) {
            let last = claim.citations[0].steps.last().unwrap();
            assert_eq!(
                (claim.status, last.step),
                (Status::Unsupported, Step::Arithmetic),
                "{claim:?}"
            );
            assert!(last.note.ends_with("and “30%” cannot be added."), "{}", last.note);
        }
        let faithfulness = report.faithfulness.unwrap();
        assert_eq!(faithfulness.overall.rate, Some(0.0));
        assert_eq!(faithfulness.by_confidence[0].unsupported, 3);
        assert!(report.briefing.is_none());
    }
}

#[test]
fn a_total_of_like_units_holds_across_two_sources() {
    let stage = stage(|role, question| {
        let claim = point(
            question,
            "The hydrogen plant cost a total of $130 million.",
            &[LOW_COST, HIGH_COST],
        );
        (role == "claims").then(|| json!({"claims": [claim]}))
    });
    let report = sit(stage.deliberation(QUESTION, documents())).unwrap();
    let citations = &report.experts[0].claims[0].citations;
    assert!(
        citations.len() == 2
            && citations.iter().all(|cited| cited.holds() && cited.reading == citations[0].reading)
    );
}

#[test]
fn the_briefing_is_audited_and_cannot_hide_a_disagreement() {
    let stage = stage(|role, question| match role {
        "briefing" => {
            let averaged = point(question, "The hydrogen plant cost $65 million.", &[HIGH_COST]);
            let quoted = |quote| point(question, quote, &[quote]);
            Some(json!({"briefing": [quoted(LAW), quoted(HIGH_COST), averaged]}))
        }
        "contradictions" => {
            let pair = |first, second| json!({"first": first, "second": second, "severity": "low"});
            Some(
                json!({"contradictions": [pair("industry-1", "finance-1"), pair("policy-1", "nobody-9")]}),
            )
        }
        _ => each_quotes_one(role, question),
    });
    let report = sit(stage.deliberation(QUESTION, documents())).unwrap();
    let [found] = &report.contradictions[..] else { panic!("{:?}", report.contradictions) };
    assert_eq!(found.between, ["finance-1", "industry-1"]);
    assert_eq!((found.severity, found.found_by), (Severity::High, Decider::Judge));
    let briefing = report.briefing.unwrap();
    let findings: Vec<_> = briefing.findings.iter().map(|point| point.status).collect();
    assert_eq!(findings, [Status::Supported, Status::Unsupported]);
    let disputed: Vec<_> = briefing.disagreements.iter().map(|point| &point.statement).collect();
    assert_eq!(disputed, [HIGH_COST, LOW_COST]);
    let overall = report.faithfulness.unwrap().overall;
    assert_eq!((overall.supported, overall.claims), (3, 4), "the briefing's repeats count once");
    assert_eq!(report.proceedings.llm_calls, estimate(0).expected);
}

#[test]
fn the_briefing_opens_with_an_answer_that_passed_the_audit() {
    let stage = stage(|role, question| {
        let answer = |statement| {
            let mut answer = point(question, statement, &[LAW]);
            answer["section"] = json!("answer");
            answer
        };
        let briefing = || json!({"briefing": [answer(LAW), answer("Parliament voted for the hydrogen levy in Osk.")]});
        each_quotes_one(role, question).or((role == "briefing").then(briefing))
    });
    let briefing = sit(stage.deliberation(QUESTION, documents())).unwrap().briefing.unwrap();
    assert_eq!(briefing.answer.iter().map(|it| it.statement.as_str()).collect::<Vec<_>>(), [LAW]);
    assert!(!briefing.findings[0].holds());
}

#[test]
fn one_failure_loses_no_other_work() {
    let stage = stage(|role, question| {
        let fails = role == "briefing" || (role == "claims" && question["your_field"] == "Policy");
        if fails { Some(json!(400)) } else { each_quotes_one(role, question) }
    });
    let report = sit(stage.deliberation(QUESTION, documents())).unwrap();
    let work: Vec<_> = report.experts.iter().map(|one| (one.failed, one.claims.len())).collect();
    assert_eq!(work, [(false, 1), (true, 0), (false, 1)]);
    let failed: Vec<_> = report.proceedings.setbacks.iter().map(|one| &one.during).collect();
    assert_eq!(failed, ["Policy", "The synthesiser"]);
}

#[test]
fn it_fails_if_no_expert_could_work() {
    let stage = stage(|role, _| (role == "claims").then(|| json!(401)));
    assert_eq!(sit(stage.deliberation(QUESTION, documents())).unwrap_err().kind, FailureKind::Key);
}

#[test]
fn an_expert_who_finds_nothing_is_not_asked_to_answer() {
    let stage = stage(|role, _| (role == "panel").then(|| json!(400)));
    let report = sit(stage.deliberation("Who owns the ferry?", documents())).unwrap();
    assert_eq!(report.experts.len(), Expert::ALL.len());
    assert!(stage.questions("claims").is_empty());
    assert_eq!(report.proceedings.coverage.notes, ["No passage about this was found."]);
    assert!(report.proceedings.llm_calls <= estimate(0).most);
}

#[test]
fn without_an_llm_each_expert_quotes_its_own_field() {
    let report = sit(fakes::deliberation(QUESTION, documents(), None, true)).unwrap();
    let shares: Vec<_> =
        report.experts.iter().map(|one| (one.seat.expert, one.claims.len())).collect();
    assert_eq!(shares, [(Expert::Finance, 2), (Expert::Policy, 1)]);
    assert_eq!(report.contradictions[0].severity, Severity::High);
    assert!(report.briefing.is_none() && report.faithfulness.is_none());
}

const PIER: &str = "## Outlay

The harbour board expects the following costs.

Works (£000)

- Item: Piles; Cost: 1,200
- Item: Deck; Cost: 340

Works (£000), continued

- Item: Lamps; Cost: 15

No cost can yet be given for dredging.

Each tenant must file a new form. That takes ten hours. So the total cost is £400 a tenant.

## Wildlife

Seals rest on the sandbank, 300 metres away.";

fn quoted_by(report: &PanelReport) -> Vec<&str> {
    let claims = report.experts.iter().flat_map(|one| &one.claims);
    claims.map(|point| point.statement.as_str()).collect()
}

fn ask(question: &str, documents: Vec<Rc<Document>>) -> PanelReport {
    sit(fakes::deliberation(question, documents, None, true)).unwrap()
}

#[test]
fn a_question_of_cost_gets_the_whole_table_with_its_units_and_its_limits() {
    let report = ask("What will the renovation cost?", vec![fakes::with_tables("Pier", PIER)]);
    assert_eq!(
        quoted_by(&report),
        [
            "The harbour board expects the following costs.",
            "Item: Piles; Cost: £1.2 million",
            "Item: Deck; Cost: £340,000",
            "Item: Lamps; Cost: £15,000",
            "No cost can yet be given for dredging.",
            "Each tenant must file a new form. That takes ten hours. So the total cost is £400 a tenant.",
        ]
    );
    assert_eq!(report.experts[0].claims[1].citations[0].excerpt.quote, "Item: Piles; Cost: 1,200");
    assert!(report.contradictions.is_empty());
    let [figures, words] = &report.proceedings.caveats[..] else { panic!("{report:?}") };
    assert!(figures.contains("several figures") && words.contains("never say “renovation”"));
}

#[test]
fn a_long_table_gives_the_rows_that_were_asked_for_and_says_what_is_left() {
    let rows = (1..=20).map(|ward| format!("- Service: Ward {ward}; Spending: {ward}0\n"));
    let text = format!(
        "Budget (£000)\n\n{}- Service: Ferries; Spending: 75\n- Service: Total; Spending: 2,175",
        rows.collect::<String>()
    );
    let report = ask("What is spent on ferries?", vec![fakes::with_tables("Budget", &text)]);
    assert_eq!(
        quoted_by(&report),
        ["Service: Ferries; Spending: £75,000", "Service: Total; Spending: £2.175 million"]
    );
    let left_out = "Left out: 20 of the 22 rows of a table in “Budget”.".to_owned();
    assert!(report.proceedings.caveats.contains(&left_out));
}

#[test]
fn the_figures_of_another_subject_are_not_offered() {
    let documents = vec![
        document("Gazette", "2025", LAW),
        document("Ferries", "2025", "A ferry came to £3 million."),
    ];
    let report = ask("What will the hydrogen depot cost?", documents);
    assert_eq!(quoted_by(&report), [LAW]);
    assert!(report.proceedings.caveats[0].starts_with("No quote has an amount"));
}
