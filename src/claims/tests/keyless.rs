use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn last_claim(text: &str, context: &Context) -> String {
    find(text, context, Scope::Selection).pop().unwrap().claim.text
}

/// Each case is a text, and how its last claim is worded.
fn assert_worded(cases: &[(&str, &str)]) {
    let found = cases.iter().map(|&(text, wanted)| (last_claim(text, &CONTEXT), wanted));
    assert_eq!(found.filter(|(found, wanted)| found != wanted).collect::<Vec<_>>(), []);
}

#[test]
fn three_facts_give_three_claims_with_their_own_spans() {
    let text = "🌍 Look. The bridge opened in 1936, cost £2m and carries 40,000 cars a day.";
    let found = &find(text, &CONTEXT, Scope::Selection)[1..];
    assert_eq!(
        texts(found),
        [
            "The bridge opened in 1936.",
            "The bridge cost £2m.",
            "The bridge carries 40,000 cars a day."
        ]
    );
    let spans: Vec<_> = found.iter().map(|candidate| spanned(text, candidate)).collect();
    assert_eq!(spans, ["The bridge opened in 1936", "cost £2m", "carries 40,000 cars a day"]);
}

#[test]
fn other_joins_are_split() {
    assert_eq!(
        parts("Sales rose 4%, but profits fell 2%."),
        ["Sales rose 4%.", "Profits fell 2%."]
    );
    assert_eq!(
        parts("Reck was born in 1950 and died in 2001."),
        ["Reck was born in 1950.", "Reck died in 2001."]
    );
    assert_eq!(
        parts("The pier opened in 1936 and was designed by a Danish firm."),
        ["The pier opened in 1936.", "The pier was designed by a Danish firm."]
    );
}

#[test]
fn doubtful_joins_stay_whole() {
    let split = [
        "The shop sells new cars and used vans.",
        "Reck designed and built the bridge.",
        "The line carried between 300 and 400 people.",
        "Varga said the bridge opened in 1936 and cost £2m.",
        "The bridge opened in 1936 and cost £2m, Varga said.",
        "The sign reads \"we came in 1936 and built the bridge\".",
        "The council did not raise tolls and cut 40 jobs.",
        "The council voted to raise tolls and cut 40 jobs.",
        "The firm pays a fine if it dumps waste and is caught in the act.",
        "Reck was born in Osk and raised in Dalby.",
        "Reck bought a mill that burned in 1990 and was rebuilt in 1992.",
        "Reck bought the mill and sold it to Varga.",
        "Sales rose 4%, and profits fell 2% in 2020.",
        "In 2020 the firm hired 40 people and fired 12 others.",
        "Few towns have a port and are on a railway.",
    ]
    .map(parts);
    assert_eq!(split.iter().find(|parts| parts.len() > 1), None);
}

#[test]
fn a_clear_antecedent_is_named() {
    assert_worded(&[
        ("Ilse Varga is the mayor of Osk. She won in 2019.", "Ilse Varga won in 2019."),
        (
            "Mayor Ilse Varga won. She was 40. Her term ended in 2023.",
            "Ilse Varga's term ended in 2023.",
        ),
        ("Voters chose Ilse Varga. Turnout fell. Varga won 61%.", "Ilse Varga won 61%."),
        (
            "The Alder Library is in Brindle. It holds 90,000 maps.",
            "The Alder Library holds 90,000 maps.",
        ),
        ("Corvex was founded in 1990. The company employs 300.", "Corvex employs 300."),
        (
            "Cars jam the Harwick Bridge. The bridge opened in 1936.",
            "The Harwick Bridge opened in 1936.",
        ),
        ("The nurses walked out on Monday. They earn £30,000.", "The nurses earn £30,000."),
        ("Tomas Reck resigned. \"He lied,\" he said.", "\"He lied,\" Tomas Reck said."),
    ]);
    let titled = Context { title: "Harwick Bridge - Wikipedia", ..CONTEXT };
    assert_eq!(last_claim("It opened in 1936.", &titled), "Harwick Bridge opened in 1936.");
    let selected = Context { before: "Tomas Reck was a painter. ", ..CONTEXT };
    assert_eq!(
        last_claim("In 1990 he moved to Osk.", &selected),
        "In 1990 Tomas Reck moved to Osk."
    );
}

#[test]
fn a_doubtful_antecedent_is_not() {
    assert_worded(&[
        ("Tomas Reck met Jon Dale. He resigned.", "He resigned."),
        ("Tomas Reck hired a lawyer. He charged £900.", "He charged £900."),
        ("Mr Tomas Reck resigned. She won.", "She won."),
        ("Corvex bought Maybury. It was founded in 2005.", "It was founded in 2005."),
        ("The ferry sank on Monday. It was the third wreck.", "It was the third wreck."),
        ("The pier is shut. It is hard to reach Osk.", "It is hard to reach Osk."),
        ("Ilse Varga married Jon Varga. Varga won 61%.", "Varga won 61%."),
        ("Tomas Reck resigned. The company employs 300.", "The company employs 300."),
    ]);
}

#[test]
fn relative_dates_count_from_the_date_of_the_text() {
    assert_worded(&[
        ("Rents fell 4% last year.", "Rents fell 4% in 2025."),
        ("Last month, rents fell.", "In December 2025, rents fell."),
        ("Rents are up since May last year.", "Rents are up since May 2025."),
        ("This year's budget is £2m.", "2026's budget is £2m."),
        ("The pier shut yesterday.", "The pier shut on 14 January 2026."),
        ("The pier shut two years ago.", "The pier shut in 2024."),
        ("The pier shut about two years ago.", "The pier shut about two years ago."),
        ("Rents fell over the last year.", "Rents fell over the last year."),
        ("Reck said \"rents fell last year\".", "Reck said \"rents fell last year\"."),
    ]);
}

#[test]
fn what_no_source_could_settle_says_why() {
    let context = Context { title: "Tolls rise | The Osk Courier", ..CONTEXT };
    let cases = [
        ("Brindle is the loveliest town in the world.", Some(Obstacle::Opinion)),
        ("I think tolls are too high.", Some(Obstacle::Opinion)),
        ("The council should cut tolls.", Some(Obstacle::Opinion)),
        ("Norvale will win the cup in 2041.", Some(Obstacle::Prediction)),
        ("Seas could rise a metre by 2100.", Some(Obstacle::Prediction)),
        ("Did tolls rise in 2020?", Some(Obstacle::Question)),
        ("\"We lost £2m,\" Varga told this newspaper.", Some(Obstacle::OriginalReporting)),
        ("Varga told me that 40 jobs went.", Some(Obstacle::OriginalReporting)),
        (
            "Tolls rose, she said in an interview with the Osk Courier.",
            Some(Obstacle::OriginalReporting),
        ),
        ("Tolls rose, she said in an interview with the Dalby Post.", None),
        ("Varga told US officials that tolls rose.", None),
        ("Varga said that tolls will fall.", None),
        ("Norvale plans to build an airport.", None),
        ("The games will be held in Osk in 2032.", None),
        ("Brindle was voted the loveliest town.", None),
        ("It was the worst flood on record.", None),
        ("Reck left the mill to Varga in his will.", None),
    ];
    for (text, obstacle) in cases {
        let wanted = obstacle.map(Obstacle::reason);
        assert_eq!(explicit(text, &context).not_checkable.as_deref(), wanted, "{text}");
        assert_eq!(find(text, &context, Scope::Selection)[0].not_checkable.as_deref(), wanted);
    }
}

#[test]
fn a_quotation_holds_over_several_sentences() {
    let text = "\"We lost £2m. Sales fell 4% last year and are still low. Jobs went,\" Varga told me.\nTolls rose 9%.";
    let found = find(text, &CONTEXT, Scope::Selection);
    assert_eq!(
        found[1].claim.text,
        "\"Sales fell 4% last year and are still low,\" Varga told me."
    );
    let is_original: Vec<_> = found.iter().map(|found| found.not_checkable.is_some()).collect();
    assert_eq!(is_original, [true, true, true, false]);
}

#[test]
fn each_sentence_of_a_quotation_keeps_its_speaker() {
    let text =
        "Varga said: \"The work is done. The weir cost £9m. It opened in 2020.\" Tolls rose 9%.";
    assert_eq!(
        texts(&find(text, &CONTEXT, Scope::Selection))[1..],
        [
            "Varga said: \"The weir cost £9m.\"",
            "Varga said: \"It opened in 2020.\"",
            "Tolls rose 9%."
        ]
    );
}

#[test]
fn an_article_keeps_only_what_is_worth_checking() {
    let text = "# Tolls rose 9% in 2020\nOSK (Wire) — Tolls rose 9% in 2020. What a day! We must do better. Will they rise 9% again?";
    assert_eq!(texts(&find(text, &CONTEXT, Scope::Article)), ["Tolls rose 9% in 2020."]);
    assert_eq!(find(text, &CONTEXT, Scope::Selection).len(), 4);
    let rated: Vec<_> = rate(text).iter().map(|sentence| sentence.checkworthy).collect();
    assert_eq!(rated, [false, true, false, false, false]);
}

#[test]
fn an_explicit_claim_is_left_as_it_is() {
    let text = " It opened last year and will close in 2041.\n";
    let found = explicit(text, &Context { title: "Harwick Bridge", ..CONTEXT });
    assert_eq!((found.claim, found.not_checkable), (Claim::whole(text), None));
    assert_eq!(explicit("Die Brücke wurde 1936 eröffnet.", &CONTEXT).language, "de");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_ordered_spans(
        text in "((Ilse|Varga|Mr\\.|The|the|It|He|he|his|company|is|was|rose|and|but|last|year|ago|two|1990|will|told|🌍|İß|中|1\\.|#|[-,;.?\"'“”()—])[ \n]?){0,24}"
    ) {
        let context = Context { title: &text, before: &text, ..CONTEXT };
        let mut end = 0;
        for candidate in find(&text, &context, Scope::Selection) {
            prop_assert!(end <= candidate.claim.start && !spanned(&text, &candidate).is_empty());
            end = candidate.claim.end;
        }
        prop_assert_eq!(explicit(&text, &context).claim, Claim::whole(&text));
    }
}
