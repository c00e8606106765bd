use super::{check, differences, run, table};
use crate::deliberation::fakes::document;
use crate::draft::Kind;
use crate::verdict::Mark;

#[test]
fn each_kind_of_slip_is_shown_beside_the_sources_form() {
    #[rustfmt::skip]
    let cases = [
        ("The new pier cost £48.6m.", Kind::Figure, "£48.6m", "£486m"),
        ("The new pier cost €486m.", Kind::Figure, "€486m", "£486m"),
        ("The new pier cost nearly £480m.", Kind::Figure, "nearly £480m", "£486m"),
        ("Repairs took two months.", Kind::Figure, "two months", "two weeks"),
        ("A season ticket costs £189 a month.", Kind::Figure, "£189", "£189 a year"),
        ("Ferries brought in £9.4m in 2024.", Kind::Figure, "£9.4m", "£12.8 million"),
        ("Pilotage brought in £6.15m in 2024.", Kind::Figure, "£6.15m", "£1.05 million"),
        ("Income from ferries rose by 27% to £12.8m.", Kind::Arithmetic, "27%", "36.2%"),
        ("Income from moorings rose to £6.15m.", Kind::Direction, "rose", "from £6.73 million to £6.15 million"),
        ("Moorings were the biggest earner, at £6.15m.", Kind::Rank, "biggest", "Ferries (£12.8 million)"),
        ("The inquiry opens on 17 July.", Kind::Date, "17 July", "11 July 2025"),
        ("The board met on Monday.", Kind::Date, "Monday", "Tuesday, 11 February 2025"),
        ("Ada Kearsey said the new pier cost £486m.", Kind::Name, "Kearsey", "Kearsley"),
        ("Tom Oke, the finance director, spoke.", Kind::Title, "the finance director", "chief executive"),
        ("Ada Kearsley called it \"a plan built on sand\".", Kind::Quotation, "Ada Kearsley", "Tom Oke"),
        ("Tom Oke said the new pier cost £486m.", Kind::Speaker, "Tom Oke", "Ada Kearsley"),
        ("Oke described it as \"built on sand and false hope\".", Kind::Quotation, "built on sand and false hope", "built on sand and wishful thinking"),
        ("Dredging will reopen the north quay.", Kind::Meaning, "Dredging will reopen the north quay.", "might reopen the north quay"),
    ];
    let is_missed = |&(text, kind, ours, theirs): &(&str, Kind, &str, &str)| {
        let report = check(text);
        let found: Vec<_> = differences(&report)
            .into_iter()
            .map(|it| (it.kind, it.draft.clone(), it.source.clone()))
            .collect();
        let is_found = found == [(kind, ours.to_owned(), Some(theirs.to_owned()))];
        (!is_found || report.sentences[0].status != Mark::Problem)
            .then(|| format!("{text} {found:?}"))
    };
    assert_eq!(cases.iter().filter_map(is_missed).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn rounding_arithmetic_and_tidied_speech_are_confirmed() {
    let draft = "The new pier cost almost £490m.\nIncome from ferries rose 36% to £12.8m.\nFerries made up 64% of income in 2024.\n\
        Moorings fell to £6.2m.\nThe harbour board met on Tuesday.\n\
        Tom Oke, the chief executive, called it \"a plan built on sand\". \"Frankly, this is a plan,\" he said.";
    let report = check(draft);
    let open = report.sentences.iter().filter(|it| it.status != Mark::Confirmed);
    assert_eq!(open.map(|it| (&it.text, &it.findings[0].message)).collect::<Vec<_>>(), []);
    let change =
        report.sentences[1].findings.iter().find(|it| it.kind == Kind::Arithmetic).unwrap();
    assert_eq!(
        change.working.as_deref(),
        Some("(£12.8 million − £9.4 million) ÷ £9.4 million = 36.2%")
    );
    assert_eq!(change.citations[0].excerpt.place.as_deref(), Some("Income (£000), column “2023”"));
}

#[test]
fn a_draft_can_contradict_itself_with_no_source() {
    let report = check(
        "Bus fares grew 27 per cent, from 9.50 euros to 12.80 euros.\nTram use fell from 300 trips to 450 trips.\n\
        The zoo keeps 14 adult lions.\nNow the zoo keeps 41 adult lions.",
    );
    assert!(
        report.sentences.iter().all(|it| it.status == Mark::Problem),
        "{:#?}",
        differences(&report)
    );
    assert!(differences(&report).iter().all(|it| it.citations.is_empty()));
}

#[test]
fn a_change_is_worked_out_in_the_column_that_the_sentence_names() {
    let grid = [["Year", "Fares (£000)", "Riders"], ["2023", "100", "500"], ["2024", "120", "750"]];
    let report = run("Fares rose by 50% in 2024.", vec![table("Ferries", &grid)], None, None);
    assert_ne!(report.unwrap().sentences[0].status, Mark::Confirmed);
    let grid = [
        ["Ward", "Thefts", "Fires"],
        ["North", "150", "1"],
        ["South", "180", "2"],
        ["East", "95", "3"],
    ];
    let report =
        run("There were 480 thefts in total.", vec![table("Wards", &grid)], None, None).unwrap();
    assert_eq!(differences(&report)[0].working.as_deref(), Some("150 + 180 + 95 = 425"));
}

#[test]
fn sources_that_disagree_are_both_shown() {
    let sources = [
        ("Police", "The fire destroyed 12 homes on Mill Lane."),
        ("Council", "The fire destroyed 15 homes on Mill Lane."),
    ];
    let sources = sources.map(|(title, text)| document(title, "2025-02-11", text)).into();
    let report = run("The fire destroyed 12 homes.", sources, None, None).unwrap();
    let titles = differences(&report)[0].citations.iter().map(|it| it.excerpt.title.as_str());
    assert_eq!(titles.collect::<Vec<_>>(), ["Police", "Council"]);
}

#[test]
fn a_figure_for_another_place_is_no_disagreement() {
    let ours = "The Osk packing plant employs 400 people on night shifts.";
    for (theirs, conflicts) in [
        ("The Norvale packing plant employs 650 people on night shifts.", 0),
        ("Officials think the packing plant employs 650 people on night shifts.", 1),
        ("Ada Reck said the packing plant employs 650 people on night shifts.", 1),
    ] {
        let sources = [("One", ours), ("Two", theirs)];
        let sources = sources.map(|(title, text)| document(title, "2025-02-11", text)).into();
        let report = run(ours, sources, None, None).unwrap();
        assert_eq!(differences(&report).len(), conflicts, "{theirs}");
    }
}

#[test]
fn comment_is_told_from_an_unsourced_allegation() {
    let report = check("What a mess it all is.\nMr Varga stole from donors.");
    let marks: Vec<_> = report.sentences.iter().map(|it| (it.status, it.is_allegation)).collect();
    assert_eq!(marks, [(Mark::NotFactual, false), (Mark::Unconfirmed, true)]);
}

#[test]
fn an_earlier_version_of_the_draft_is_no_source() {
    let draft = "Fares rose. Piers shut. Boats sank. Crews left. Tides turned. Gulls fled.";
    let copy = document("Version 1", "2025-02-11", &draft.replace("fled", "stayed"));
    assert!(run(draft, vec![copy], None, None).unwrap_err().message.contains("copy of the draft"));
}
