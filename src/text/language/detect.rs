//! Which language a text is in. Letter statistics alone call short, name-heavy or scientific
//! English foreign, so common words are asked first and names are left out.

use std::sync::LazyLock;

use whatlang::{Detector, Lang, Script};

use super::folder::FOLDERS;
use crate::text::{Word, WordSet, words};

pub const ENGLISH: &str = "en";
/// More than this says nothing new.
const SAMPLE_WORDS: usize = 600;

/// None of these is common in another language.
static ENGLISH_WORDS: WordSet = WordSet::new(
    "about after all and are at be because been before between both but by can could did does during
    each first from had has have his how if into it its many more most new not of one only or other
    our out over people said she should some than that the their them there these they this those
    three through two under up were what when where which while who with without would year years you",
);
/// English, unless another language has a better case.
static SHARED_WORDS: WordSet = WordSet::new("a also an as for he her in is on to was we will");

/// Languages that we do not read, and that letter statistics would take for one that we do.
const NEIGHBOURS: [(&str, &str); 2] = [
    (
        "pt",
        "anos ao com como da das de dos em foi foram habitantes mais milhões na nas não os para pela pelo por que se são seu sua tem um uma é",
    ),
    (
        "nl",
        "aan de een en heeft het inwoners jaar miljoen naar niet ook op uit van voor werd wordt zijn",
    ),
];
static TELLING_WORDS: LazyLock<Vec<Telling>> = LazyLock::new(|| {
    let own = FOLDERS.iter().map(|folder| (folder.code, folder.telling_words));
    let telling = |(code, list): (&'static str, &'static str)| Telling {
        code,
        words: WordSet::new(list),
        endings: list.split_whitespace().filter_map(|it| it.strip_prefix('*')).collect(),
    };
    own.chain(NEIGHBOURS).map(telling).collect()
});

/// The words that give a language away even in a short sentence. None is common in English.
struct Telling {
    code: &'static str,
    words: WordSet,
    endings: Vec<&'static str>,
}

impl Telling {
    /// A long word that the glossary puts into another English word, as "besitzt" into "owns".
    fn translates(&self, word: &str) -> bool {
        let folder = FOLDERS.iter().find(|it| it.code == self.code);
        let english =
            folder.filter(|_| word.len() > 5).and_then(|it| it.glossary.for_whole_word(word));
        // The French "billion" is a trillion.
        english.is_some_and(|it| {
            !it.ends_with("illion") && it.to_lowercase().get(..3) != word.get(..3)
        })
    }

    fn has(&self, word: &str, is_lower: bool) -> bool {
        let elided = word.find('\'').map_or(word, |at| &word[..=at]);
        self.words.has(word)
            || (self.words.has(elided) && !word.ends_with("'s"))
            || (word.len() > 7
                && self.endings.iter().any(|it| word.ends_with(it) && (is_lower || it.len() > 4)))
    }
}

/// English too, so they count only before a name or number, and if no word is plainly English.
static FALSE_FRIENDS: WordSet =
    WordSet::new("am con den die era hat hay par per plus pour son war");
static LOANWORDS: WordSet = WordSet::new(
    "attaché café cafés cliché d'état début décor déjà élite façade fiancé fiancée jalapeño naïve pâté
    protégé régime résumé rosé",
);
/// After "de", "et" or "en" these are English.
static BORROWED: WordSet = WordSet::new("al bloc cetera facto jure masse novo route");

#[rustfmt::skip]
const CODES: &[(Lang, &str)] = &[
    (Lang::Afr, "af"), (Lang::Amh, "am"), (Lang::Ara, "ar"), (Lang::Aze, "az"), (Lang::Bel, "be"),
    (Lang::Ben, "bn"), (Lang::Bul, "bg"), (Lang::Cat, "ca"), (Lang::Ces, "cs"), (Lang::Cmn, "zh"),
    (Lang::Dan, "da"), (Lang::Deu, "de"), (Lang::Ell, "el"), (Lang::Eng, "en"), (Lang::Est, "et"),
    (Lang::Fin, "fi"), (Lang::Fra, "fr"), (Lang::Guj, "gu"), (Lang::Heb, "he"), (Lang::Hin, "hi"),
    (Lang::Hrv, "hr"), (Lang::Hun, "hu"), (Lang::Hye, "hy"), (Lang::Ind, "id"), (Lang::Ita, "it"),
    (Lang::Jpn, "ja"), (Lang::Kan, "kn"), (Lang::Kat, "ka"), (Lang::Khm, "km"), (Lang::Kor, "ko"),
    (Lang::Lav, "lv"), (Lang::Lit, "lt"), (Lang::Mal, "ml"), (Lang::Mar, "mr"), (Lang::Mkd, "mk"),
    (Lang::Mya, "my"), (Lang::Nep, "ne"), (Lang::Nld, "nl"), (Lang::Nob, "no"), (Lang::Ori, "or"),
    (Lang::Pan, "pa"), (Lang::Pes, "fa"), (Lang::Pol, "pl"), (Lang::Por, "pt"), (Lang::Ron, "ro"),
    (Lang::Rus, "ru"), (Lang::Sin, "si"), (Lang::Slk, "sk"), (Lang::Slv, "sl"), (Lang::Spa, "es"),
    (Lang::Srp, "sr"), (Lang::Swe, "sv"), (Lang::Tam, "ta"), (Lang::Tel, "te"), (Lang::Tgl, "tl"),
    (Lang::Tha, "th"), (Lang::Tur, "tr"), (Lang::Ukr, "uk"), (Lang::Urd, "ur"), (Lang::Vie, "vi"),
];

/// The text's language as Wikipedia's two-letter code. English, unless there is evidence of another.
pub fn language(text: &str) -> &'static str {
    language_within(text, ENGLISH)
}

/// The language of a sentence that stands in a text whose language is `surrounding`.
pub fn language_within(sentence: &str, surrounding: &'static str) -> &'static str {
    let sample: Vec<_> = words(sentence).take(SAMPLE_WORDS).collect();
    let text = &sentence[..sample.last().map_or(0, |word| word.span().end)];
    let evidence = Evidence::of(&sample);
    let best_foreign = evidence.telling.iter().copied().max().unwrap_or(0);
    if evidence.other_script > evidence.latin_script
        || (evidence.other_script > evidence.lower_case && evidence.english + evidence.shared == 0)
    {
        return in_other_script(text, surrounding);
    }
    if evidence.english > 0 && evidence.english + evidence.shared >= best_foreign {
        return ENGLISH;
    }
    let guess = detect(text, |_| true);
    if let Some(sure) = guess.as_ref().filter(|guess| guess.is_reliable())
        && (best_foreign + evidence.accented > 1 || evidence.is_long_without_english())
    {
        return code(sure.lang());
    }
    if surrounding != ENGLISH {
        return surrounding;
    }
    let hints = best_foreign + evidence.accented + evidence.false_friends;
    if hints == 0
        || hints < evidence.shared.saturating_sub(evidence.shared_with_romance) + evidence.endings
    {
        return ENGLISH;
    }
    let has_rare_letter = text.contains(|c: char| matches!(c, 'å' | 'ø' | '\u{100}'..='\u{24f}'));
    let is_likely = |lang: Lang| {
        let mut counts = TELLING_WORDS.iter().zip(&evidence.telling);
        (lang == Lang::Eng && best_foreign < 2 && !evidence.has_long_telling_word)
            || (best_foreign == 0 && (evidence.accented > 1 || has_rare_letter))
            || counts.any(|(known, count)| known.code == code(lang) && *count == best_foreign)
    };
    detect(text, is_likely).map_or(ENGLISH, |guess| code(guess.lang()))
}

/// Quick, since a library asks it of every document.
pub fn is_plainly_english(text: &str) -> bool {
    words(text).take(40).filter(|word| ENGLISH_WORDS.has(word.text)).nth(2).is_some()
}

/// Several words speak for another language, and more than a list of books would have. Or one does,
/// and none speaks for English.
pub fn is_plainly_foreign(text: &str) -> bool {
    let evidence = Evidence::of(&words(text).collect::<Vec<_>>());
    let telling = evidence.telling.iter().copied().max().unwrap_or(0);
    let hints = telling + evidence.accented + evidence.false_friends;
    (hints > 1 + 2 * (evidence.english + evidence.endings) && 12 * hints >= evidence.latin_script)
        || (telling > 0
            && evidence.lower_case > 1
            && evidence.english + evidence.shared + evidence.endings == 0)
        || evidence.other_script > evidence.latin_script
        || evidence.is_long_without_english()
}

/// A language's code, and its name in English.
pub fn known(code: &str) -> Option<(&'static str, &'static str)> {
    CODES.iter().find(|(_, known)| *known == code).map(|(lang, code)| (*code, lang.eng_name()))
}

fn in_other_script(text: &str, surrounding: &'static str) -> &'static str {
    let letters: String = text.chars().filter(|c| !c.is_ascii_alphabetic()).collect();
    let Some(guess) = detect(&letters, |_| true) else { return surrounding };
    let script = guess.script();
    let mut peers = script.langs().iter();
    if guess.is_reliable() {
        code(guess.lang())
    } else if surrounding != ENGLISH && peers.any(|&lang| code(lang) == surrounding) {
        surrounding
    } else if script == Script::Cyrillic && !text.contains(['і', 'ї', 'є', 'ј', 'љ', 'њ']) {
        "ru"
    } else {
        code(guess.lang())
    }
}

fn detect(text: &str, is_allowed: impl Fn(Lang) -> bool) -> Option<whatlang::Info> {
    let allowed = CODES.iter().map(|(lang, _)| *lang).filter(|&lang| is_allowed(lang));
    Detector::with_allowlist(allowed.collect()).detect(text)
}

fn code(lang: Lang) -> &'static str {
    CODES.iter().find(|(known, _)| *known == lang).map_or(lang.code(), |(_, code)| code)
}

/// Counts of words.
#[derive(Default)]
struct Evidence {
    english: usize,
    shared: usize,
    /// Those that are as common in Italian.
    shared_with_romance: usize,
    /// Words with an ending that is typical of English.
    endings: usize,
    telling: Vec<usize>,
    /// A short one could be a symbol or part of a name.
    has_long_telling_word: bool,
    false_friends: usize,
    accented: usize,
    lower_case: usize,
    latin_script: usize,
    other_script: usize,
}

impl Evidence {
    fn of(words: &[Word]) -> Self {
        let mut evidence = Self { telling: vec![0; TELLING_WORDS.len()], ..Self::default() };
        for (position, word) in words.iter().enumerate() {
            let Some(first) = word.text.chars().next().filter(|c| c.is_alphabetic()) else {
                continue;
            };
            if first > '\u{24f}' && !('\u{1e00}'..='\u{1eff}').contains(&first) {
                // Science writes Greek letters on their own.
                let is_symbol = first < '\u{400}' && word.text.chars().count() < 3;
                evidence.other_script += usize::from(!is_symbol);
                continue;
            }
            evidence.latin_script += 1;
            let is_acronym = word.text.chars().skip(1).any(char::is_uppercase);
            let previous = position.checked_sub(1).map(|position| &words[position]);
            if !is_acronym {
                evidence.count(previous, word, words.get(position + 1));
            }
        }
        evidence
    }

    fn count(&mut self, previous: Option<&Word>, word: &Word, next: Option<&Word>) {
        let lower = word.text.to_lowercase().replace('’', "'");
        let is_lower = !word.is_capitalised();
        if is_lower || previous.is_none() {
            // "The Office" and "Bank of America" stand in any language.
            let is_in_a_name = next.is_some_and(Word::is_capitalised)
                && matches!(lower.as_str(), "the" | "of")
                && previous.is_none_or(Word::is_capitalised);
            self.english += usize::from(ENGLISH_WORDS.has(&lower) && !is_in_a_name);
            self.shared += usize::from(SHARED_WORDS.has(&lower) || is_in_a_name);
            self.shared_with_romance += usize::from(matches!(lower.as_str(), "a" | "in"));
            let is_before_noun =
                is_lower && next.is_some_and(|next| !next.text.starts_with(char::is_lowercase));
            self.false_friends += usize::from(FALSE_FRIENDS.has(&lower) && is_before_noun);
        }
        let endings = ["ed", "ing", "ly", "'s", "'ll", "n't", "ity", "ates", "izes", "ases"];
        let has_ending = lower.len() > 4 && endings.iter().any(|ending| lower.ends_with(ending));
        self.endings += usize::from(is_lower && has_ending);
        self.lower_case += usize::from(is_lower);
        self.accented += usize::from(is_lower && !lower.is_ascii() && !LOANWORDS.has(&lower));
        // "Los Angeles", "Leonardo da Vinci", "de novo".
        let is_in_name = lower.chars().count() <= 3
            && !matches!(
                lower.as_str(),
                "ist" | "est" | "es" | "è" | "é" | "fue" | "foi" | "und" | "ha"
            )
            && next.is_some_and(Word::is_capitalised)
            && previous.is_none_or(Word::is_capitalised);
        let is_borrowed = next.is_some_and(|next| BORROWED.has(next.text))
            || (lower == "de"
                && previous.is_some_and(Word::is_capitalised)
                && next.is_some_and(|it| it.text == "la"));
        let may_tell = is_lower || previous.is_none() || lower.len() > 4;
        let is_a_unit =
            previous.is_some_and(|it| it.text.starts_with(char::is_numeric)) && lower == "ha";
        if may_tell && !is_a_unit && !is_in_name && !is_borrowed && word.text != "y" {
            for (telling, count) in TELLING_WORDS.iter().zip(&mut self.telling) {
                let tells = telling.has(&lower, is_lower);
                *count += usize::from(tells || (is_lower && telling.translates(&lower)));
                self.has_long_telling_word |= tells && is_lower && lower.len() > 4;
            }
        }
    }

    fn is_long_without_english(&self) -> bool {
        self.lower_case >= 8
            && self.english + self.endings == 0
            && self.shared * 8 < self.lower_case
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_sentences_are_told_apart() {
        let cases = [
            ("en", "Leonardo da Vinci painted Mona Lisa."),
            ("en", "De novo mutations cause autism."),
            ("en", "Los Angeles hosts La Liga games."),
            ("en", "TNF-α inhibits β cells."),
            ("en", "Tokyo is written 東京 in Japanese."),
            ("en", "Smokers die younger."),
            ("en", "Der Spiegel sells 700,000 copies."),
            ("en", "São Paulo cafés sell pâté."),
            ("de", "Berlin hat 3,7 Millionen Einwohner."),
            ("de", "Die Brücke wurde 1936 eröffnet."),
            ("de", "Goethe war Dichter."),
            ("fr", "Paris est la capitale de la France."),
            ("fr", "Le chômage a baissé."),
            ("es", "Madrid tiene tres millones de habitantes."),
            ("es", "El paro bajó en 2020."),
            ("ru", "Москва — столица России."),
            ("zh", "北京是中国的首都。"),
            ("ja", "東京は日本の首都です。"),
            ("pl", "Warszawa jest stolicą Polski i największym miastem w kraju."),
        ];
        let found = cases.map(|(_, sentence)| (language(sentence), sentence));
        assert_eq!(found, cases);
    }

    #[test]
    fn a_sentence_follows_its_text_unless_it_shows_otherwise() {
        assert_eq!(language_within("Bayern 3, Dortmund 1.", "de"), "de");
        assert_eq!(language_within("The match ended in a draw.", "de"), "en");
    }
}
