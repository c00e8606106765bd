//! Plain text: sentences, words, offsets and quotes. Spans are in bytes unless they say otherwise.

mod agreement;
mod clock;
mod cues;
mod dates;
mod difference;
#[cfg(test)]
mod fuzz;
mod language;
mod offsets;
mod quantity;
mod query;
mod quote;
mod sentences;
mod speech;
mod unicode;
mod word_set;
mod wording;
mod words;

pub use agreement::Agreement;
pub use clock::on_one_clock;
pub use cues::Cues;
pub use dates::{DateMention, MONTHS, dates, is_era, is_month, with_eras_of, with_full_years};
pub use difference::{Run, Side, difference};
pub use language::{Gloss, Language, language, language_within};
pub use offsets::{ByteOffsets, byte_offset, utf16_len, utf16_span};
pub use quantity::{
    Bound, Derivation, Dimension, MOST_TERMS, NumberStyle, Quantity, derive, has_unread_number,
    may_have_decimal_commas, quantities, unlike_terms, without_figures,
};
pub use query::plain_query;
pub use quote::anchor;
pub use sentences::sentences;
pub use speech::speech_at;
pub use unicode::{composed, decomposed, is_combining_mark};
pub use word_set::WordSet;
pub use wording::{counted, with_separators};
pub use words::{Word, is_stop_word, stem, terms, words};
