use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Agreement::{Differs, Equal, Fits, Near, Unlike};
use super::*;
use crate::text::dates;

fn only(text: &str) -> Quantity {
    let mut found = quantities(text);
    assert_eq!(found.len(), 1, "{text}: {found:?}");
    found.remove(0)
}

#[test]
fn amounts_are_found_with_their_bounds_and_units() {
    let text = "In May 1936 one of them paid more than US$2.5bn for 10-12 km, a third of the 4th line, \
        between five and twenty-one ships, 1,240 COVID-19 tests[3] at 10:30 and −4 °C, up from 4 to 6 million tonnes.";
    let found: Vec<_> =
        quantities(text).into_iter().map(|found| (&text[found.span], found.value)).collect();
    let expected = [
        ("more than US$2.5bn", 2.5e9),
        ("10-12 km", 10.0),
        ("a third", 100.0 / 3.0),
        ("between five and twenty-one", 5.0),
        ("1,240", 1240.0),
        ("−4 °C", -4.0),
        ("4", 4e6),
        ("6 million tonnes", 6e6),
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_number_in_a_name_or_a_reference_is_no_amount() {
    for text in [
        "It grounded the Boeing 737 MAX fleet for 20 months.",
        "Under 14 CFR 25.1309, and 49 U.S.C. 44701, it waited 20 months.",
        "For 20 months nobody flew the 737 MAX.",
        "Section 4 gives a 737 MAX pilot 20 months.",
    ] {
        assert_eq!(only(text).value, 20.0, "{text}");
    }
    for text in ["The 500 NHS nurses left.", "In Leeds 500 NHS nurses left.", "It hired 500 MPs."] {
        assert_eq!(only(text).value, 500.0, "{text}");
    }
}

#[test]
fn amounts_compare_as_a_careful_editor_would() {
    let cases = [
        ("two hundred and fifty", "250", Equal),
        ("£4m", "4 million pounds", Equal),
        ("5 per cent", "5%", Equal),
        ("half a million", "500,000", Equal),
        ("a dozen", "12", Equal),
        ("roughly 2.4 million", "2,387,412", Fits),
        ("2.4 million", "2,387,412", Fits),
        ("about 1.1°C", "1.19°C", Fits),
        ("a third of", "33%", Fits),
        ("one in five", "20 percent", Equal),
        ("16 km", "10 miles", Fits),
        ("100°F", "37.8 degrees Celsius", Fits),
        ("1.8°F", "1°C", Fits),
        ("four decades", "40 years", Fits),
        ("more than 500", "740", Fits),
        ("more than 500", "at least 700", Fits),
        ("10 to 20", "14", Fits),
        ("nearly 100", "97", Fits),
        ("163 km", "161 km", Near),
        ("2,387,412", "about 2.4 million", Near),
        ("600", "more than 500", Near),
        ("more than 500", "500", Near),
        ("14", "10 to 20", Near),
        ("fewer than 500", "740", Differs),
        ("400", "more than 500", Differs),
        ("67%", "61%", Differs),
        ("500", "540", Differs),
        ("10", "11", Differs),
        ("$4 billion", "$4 million", Differs),
        ("10 km", "10 miles", Differs),
        ("€5 million", "¥5 million", Unlike),
        ("50 percentage points", "50%", Unlike),
        ("5 kg", "5 km", Unlike),
    ];
    for (claim, source, expected) in cases {
        assert_eq!(only(claim).agreement_with(&only(source)), expected, "{claim} against {source}");
    }
}

#[test]
fn only_like_units_add_up() {
    let derives = |claim, how, source| derive(&only(claim), how, &quantities(source));
    assert!(derives("$5 million", Derivation::Sum, "$2 million, 4 vans and $3 million"));
    assert!(derives("1.5 km", Derivation::Sum, "1 km and 500 m"));
    assert!(!derives("$2.6 billion", Derivation::Sum, "$2 billion and a 30% credit"));
    assert!(!derives("$5 million", Derivation::Sum, "$2 million and €3 million"));
    assert!(derives("2 percentage points", Derivation::Difference, "from 4% to 6%"));
    assert!(!derives("2%", Derivation::Difference, "from 4% to 6%"));
    assert!(derives("50%", Derivation::Growth, "from 200 to 300"));
    assert!(!derives("50 percentage points", Derivation::Growth, "from 4% to 6%"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 2000, ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_ordered_spans_that_agree_with_themselves(
        text in "((between|from|to|and|a|half|one|in|of|over|third|million|May|BC|century|km|Rs|US|İ|[0-9]{1,5}|[-–−$£%,.:/°s]) ?){0,14}"
    ) {
        let mut end = 0;
        for quantity in quantities(&text) {
            prop_assert!(quantity.span.start >= end && text.get(quantity.span.clone()).is_some());
            prop_assert_eq!(quantity.agreement_with(&quantity), Equal);
            end = quantity.span.end;
        }
        for date in dates(&text) {
            prop_assert!(text.get(date.span.clone()).is_some());
            prop_assert_eq!(date.agreement_with(&date), Equal);
        }
    }
}

#[test]
fn a_part_of_an_amount_or_its_opposite_confirms_nothing() {
    let cases = [
        ("700 homes", "31 700 homes", Differs),
        ("three months", "two years and three months", Differs),
        ("100 minutes", "1 hour 40 minutes", Fits),
        ("2.5%", "Margin: (2.5%)", Near),
        ("£4m", "-£4 million", Near),
        ("5 °C", "-5 °C", Differs),
    ];
    for (claim, source, expected) in cases {
        assert_eq!(only(claim).agreement_with(&only(source)), expected, "{claim} against {source}");
    }
}

proptest! {
    #![proptest_config(crate::host::fuzzing::config(100))]

    #[test]
    fn one_sum_is_the_same_however_it_is_written(tenths in 11_u32..9990) {
        let (millions, whole) = (f64::from(tenths) / 10.0, f64::from(tenths) * 1e5);
        let grouped = crate::text::with_separators(whole, 0);
        let forms = [
            format!("€{millions}m"),
            format!("€{millions}MM"),
            format!("EUR{millions} million"),
            format!("{millions} MEUR"),
            format!("{millions} million euros"),
            format!("€{grouped}"),
            format!("{} euros", grouped.replace(',', " ")),
            format!("€{}", grouped.replace(',', "\u{202f}")),
        ];
        for (one, other) in forms.iter().flat_map(|one| forms.iter().map(move |other| (one, other))) {
            prop_assert!(only(one).agreement_with(&only(other)) <= Fits, "{} against {}", one, other);
        }
    }

    #[test]
    fn a_mass_fits_itself_in_any_unit_and_never_a_thousand_times_itself(mass in 2_u32..999) {
        let small = [format!("{mass} µg"), format!("{mass} mcg"), format!("{mass} micrograms"), format!("{} mg", f64::from(mass) / 1e3)];
        let large = [format!("{mass} mg"), format!("{mass}mg"), format!("{mass} milligrams"), format!("{mass} 000 µg")];
        for (forms, others) in [(&small, &large), (&large, &small)] {
            for one in forms {
                for (same, other) in forms.iter().zip(others) {
                    prop_assert!(only(one).agreement_with(&only(same)) <= Fits, "{} against {}", one, same);
                    prop_assert_eq!(only(one).agreement_with(&only(other)), Differs, "{} against {}", one, other);
                }
            }
        }
    }
}
