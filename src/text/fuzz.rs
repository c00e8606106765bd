use std::ops::Range;

use jiff::civil::Date;
use proptest::prelude::*;
use proptest::sample::Index;

use super::*;
use crate::host::fuzzing::{config, text_of};

const AMOUNTS: &str = "between|from|to|and|a|half|one|two|twenty|hundred|dozen|in|of|out of|over|\
    nearly|at least|third|quarters|million|bn|lakh|per cent|points|km|miles|sq|kg|°C|Rs|US|minus|\
    [0-9]{1,4}|[0-9]{18,40}|9{310}|0|[0-9],[0-9]{3}|[0-9]\\.[0-9]{1,3}|1e9|[-–−+$£%/~km]";
const DATES: &str = "before|after|the|early|late|mid-|middle of the|in|of|May|Sept|February|BC|AD|\
    century|first|[0-9]{1,3}(st|th)?|(1[0-9]|20)[0-9]{2}(s|'s)?|20[0-9]{2}-[01][0-9]-[0-3][0-9]|[-+,.]";
const PROSE: &str =
    "Dr\\.|U\\.S\\.|The|[A-Z][a-z]{0,5}|[a-z]{1,7}|[0-9]{1,3}|[.?!()]|\n\n|-\n|## |- ";

const FOREIGN: &str =
    "[0-9]{1,4}|[.,/$€º’-]|l’|d'|Mio\\.|mil|millones de|März|über|XIXe|siècle|è|deux|Osk|am|er";

fn are_in_order(text: &str, spans: impl IntoIterator<Item = Range<usize>>) -> bool {
    let mut end = 0;
    spans.into_iter().all(|span| {
        let is_next = std::mem::replace(&mut end, span.end) <= span.start;
        is_next && text.get(span).is_some_and(|words| !words.is_empty())
    })
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn a_gloss_of_any_text_leads_back_into_it(text in text_of(FOREIGN)) {
        for language in Language::others() {
            let gloss = language.gloss(&text);
            let spans = quantities(&gloss.text).into_iter().map(|amount| gloss.span_in_original(&amount.span));
            prop_assert!(are_in_order(&text, spans));
            prop_assert!(without_figures(&text, language).len() <= text.len());
        }
    }

    #[test]
    fn any_amounts_can_be_compared_and_added(claim in text_of(AMOUNTS), source in text_of(AMOUNTS)) {
        let (claimed, given) = (quantities(&claim), quantities(&source));
        prop_assert!(are_in_order(&claim, claimed.iter().map(|amount| amount.span.clone())));
        prop_assert!(without_figures(&claim, Language::ENGLISH).len() <= claim.len());
        for amount in &claimed {
            prop_assert!(amount.value.is_finite());
            prop_assert_eq!(amount.agreement_with(amount), Agreement::Equal);
            let has_like = given.iter().any(|term| term.unit.dimension == amount.unit.dimension);
            prop_assert!(has_like || !derive(amount, Derivation::Sum, &given));
            prop_assert!(has_like || unlike_terms(amount, &given).is_none());
            for how in [Derivation::Difference, Derivation::Growth] {
                prop_assert!(given.len() > 1 || !derive(amount, how, &given));
            }
        }
    }

    #[test]
    fn a_written_amount_is_read_back(number in 1..1_000_000_000_u32, cents in 0..100_u32) {
        let digits = number.to_string();
        let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
        for whole in [groups.join(","), digits.clone()] {
            let found = quantities(&format!("It cost ${whole}.{cents:02} in all."));
            prop_assert_eq!(found.len(), 1);
            prop_assert!((found[0].value - f64::from(number) - f64::from(cents) / 100.0).abs() < 1e-4);
        }
    }

    #[test]
    fn any_dates_stand_in_order_and_run_forwards(text in text_of(DATES)) {
        let found = dates(&text);
        prop_assert!(are_in_order(&text, found.iter().map(|date| date.span.clone())));
        for date in &found {
            prop_assert!(date.years.is_none_or(|(first, last)| first <= last));
            for other in &found {
                let [ours, theirs] = [date.agreement_with(other), other.agreement_with(date)];
                prop_assert_eq!(ours == Agreement::Equal, theirs == Agreement::Equal);
            }
        }
    }

    #[test]
    fn a_written_date_is_read_back(year in 1000..2200_i16, month in 1..=12_i8, day in 1..=28_i8) {
        let date = Date::new(year, month, day).unwrap();
        for form in ["%F", "%-d %B %Y", "%B %-d, %Y", "%b %-d %Y"] {
            let found = dates(&format!("It opened on {}.", date.strftime(form)));
            let read: Vec<_> = found.iter().map(|it| (it.years, it.month, it.day)).collect();
            prop_assert_eq!(read, [(Some((year.into(), year.into())), Some(month as u8), Some(day as u8))]);
        }
    }

    #[test]
    fn sentences_keep_every_letter(text in text_of(PROSE)) {
        let found = sentences(&text);
        prop_assert!(are_in_order(&text, found.clone()));
        for (at, _) in text.match_indices(|c: char| c.is_ascii_alphabetic()) {
            prop_assert!(found.iter().any(|span| span.contains(&at)));
        }
    }

    #[test]
    fn a_quote_is_anchored_on_its_own_letters(text in text_of(PROSE), ends in any::<[Index; 2]>()) {
        let breaks: Vec<_> = text.match_indices(' ').map(|(at, _)| at).chain([0, text.len()]).collect();
        let [from, to] = ends.map(|end| *end.get(&breaks));
        let quote = &text[from.min(to)..from.max(to)];
        let letters = |text: &str| -> String {
            text.replace('ﬁ', "fi").chars().filter(|c| c.is_alphanumeric()).collect()
        };
        let found = anchor(&text, quote).map(|span| letters(&text[span]));
        prop_assert_eq!(found.unwrap_or_default(), letters(quote));
    }
}
