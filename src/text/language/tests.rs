use super::*;
use crate::text::{Agreement, Cues, dates, quantities, sentences};

fn gloss(code: &str, text: &str) -> Gloss {
    Language::from_code(code).gloss(text)
}

#[test]
fn an_amount_is_the_same_in_every_language() {
    let cases = [
        ("de", "3,7 Milliarden Euro", "€3.7 billion"),
        ("de", "rund 2 Mio. Euro", "about €2 million"),
        ("de", "eine Billion Dollar", "$1 trillion"),
        ("de", "1.234,5 Tonnen", "1,234.5 tonnes"),
        ("de", "mehr als 34.000", "more than 34,000"),
        ("de", "1,609 Kilometer", "1.609 km"),
        ("de", "dreiundzwanzig Prozent", "23%"),
        ("fr", "1\u{202f}234,5 mètres", "1,234.5 metres"),
        ("fr", "près de 3 milliards d’euros", "nearly €3 billion"),
        ("fr", "quatre-vingt-dix pour cent", "90%"),
        ("fr", "12 $", "$12"),
        ("es", "3.700 millones de euros", "€3.7 billion"),
        ("es", "2,5 mil millones", "2.5 billion"),
        ("es", "un billón de dólares", "$1 trillion"),
        ("es", "34,000 personas", "34,000"),
        ("es", "al menos treinta y dos años", "at least 32 years"),
        ("it", "oltre 1,2 milioni di euro", "more than €1.2 million"),
        ("it", "il 4,5 per cento", "4.5%"),
        ("it", "15mila", "15,000"),
    ];
    for (code, own, english) in cases {
        let found = quantities(&gloss(code, own).text);
        assert_eq!(found.len(), 1, "{own}: {found:?}");
        assert_eq!(quantities(english)[0].agreement_with(&found[0]), Agreement::Equal, "{own}");
    }
}

#[test]
fn so_is_a_date() {
    let cases = [
        ("de", "am 3. Oktober 1990", "3 October 1990"),
        ("de", "am 03.10.1990", "3 October 1990"),
        ("de", "im 19. Jahrhundert", "the 19th century"),
        ("de", "in den 1960er Jahren", "the 1960s"),
        ("fr", "le 1er mars 2004", "1 March 2004"),
        ("fr", "au XIXe siècle", "the 19th century"),
        ("fr", "dans les années 1960", "the 1960s"),
        ("es", "el 5 de mayo de 1936", "5 May 1936"),
        ("es", "antes de 1940", "before 1940"),
        ("it", "l'8 giugno 2019", "8 June 2019"),
        ("it", "il 4/5/2019", "4 May 2019"),
    ];
    for (code, own, english) in cases {
        let found = dates(&gloss(code, own).text);
        assert_eq!(found.len(), 1, "{own}: {found:?}");
        assert_eq!(dates(english)[0].agreement_with(&found[0]), Agreement::Equal, "{own}");
    }
}

#[test]
fn a_gloss_leads_back_to_the_sources_own_words() {
    let gloss = gloss("fr", "L’État d’Osk a versé plus de 3,5 millions d’euros à l’usine.");
    let amount = &quantities(&gloss.text)[0];
    let own = "plus de 3,5 millions d’euros";
    assert_eq!(&gloss.original()[gloss.span_in_original(&amount.span)], own);
    assert_eq!(gloss.in_own_words(&gloss.text[amount.span.clone()]), own);
    assert_eq!([gloss.in_own_words("Osk"), gloss.in_own_words("usine")], ["Osk", "usine"]);
}

#[test]
fn names_keep_their_capitals_and_nouns_lose_theirs() {
    assert_eq!(gloss("de", "Die alte Brücke von Osk").text, "The alte brücke of Osk");
    assert_eq!(gloss("es", "con Julio Iglesias en julio").text, "with Julio Iglesias in July");
}

#[test]
fn negation_and_tense_follow_the_language() {
    let cues = |code, text| Cues::of(&gloss(code, text).text);
    assert!(cues("de", "Osk hat keine Brücke").is_negative());
    assert!(cues("fr", "Il n’a jamais gagné").is_negative());
    assert!(!cues("it", "Il nonno ha vinto").is_negative());
    assert!(cues("it", "Osk ha 900 case").any("has"));
    assert!(!cues("it", "Osk ha vinto 3 gare").any("has"));
    assert!(!cues("de", "Die Brücke hat 3 Millionen gekostet").any("has"));
}

#[test]
fn forms_of_a_word_share_a_term() {
    for (code, one, other) in
        [("de", "Brücken", "Brücke"), ("it", "dell’isola", "isole"), ("es", "votaron", "votó")]
    {
        let language = Language::from_code(code);
        assert_eq!(language.term(one).unwrap(), language.term(other).unwrap());
    }
    assert_eq!(Language::from_code("fr").term("dans"), None);
}

#[test]
fn a_sentence_goes_on_after_an_ordinal_or_an_abbreviation() {
    let cases: &[&[&str]] = &[
        &["Am 3. Oktober kostete sie 4 Mio. Euro.", "Das war im 20. Jahrhundert.", "Es waren 25."],
        &["Die Zahl stieg auf 25.", "Die Stadt zahlte 4 Mio.", "Der Rest ist offen."],
        &["Lo dijo la Sra. Reck en el pleno de los martes.", "¿Quién paga?"],
        &["The toll rose to 25.", "Mai Reck said so."],
    ];
    for expected in cases {
        let text = expected.join(" ");
        let found: Vec<_> = sentences(&text).into_iter().map(|span| &text[span]).collect();
        assert_eq!(found, *expected);
    }
}

#[test]
fn in_doubt_a_source_is_english() {
    assert!(Language::of_source("Le Bourget; Paris; 12; 4").is_english());
    assert_eq!(Language::of_source("Die Bücherei von Osk besitzt 9.000 Bände.").code(), "de");
    assert!(Language::of_source("45.6 deaths per 1000 births").is_english());
    let german = "Die Brücke wurde im Jahr 1936 eröffnet und ist noch in Betrieb.";
    assert_eq!(Language::of_source(german).code(), "de");
    assert_eq!(Language::of_part("Osk 3, Tavia 1.", german).code(), "de");
}

#[test]
fn every_folder_is_of_a_language_that_can_be_told_and_has_every_month() {
    for language in Language::others() {
        assert_eq!(Language::from_code(language.code()), language);
        let file = format!("{}/lang/{}/glossary.txt", env!("CARGO_MANIFEST_DIR"), language.code());
        let glossary = std::fs::read_to_string(file).unwrap();
        for english in crate::text::MONTHS.iter().chain(&["million", "billion", "percent", "not"]) {
            assert!(glossary.contains(&format!("\n{english} = ")), "{language:?} lacks {english}");
        }
    }
}
