//! Plain text: sentences, words, offsets and quotes. Spans are in bytes unless they say otherwise.

mod language;
mod offsets;
mod quote;
mod sentences;
mod word_set;
mod words;

pub use language::{language, language_within};
pub use offsets::{byte_offset, utf16_len, utf16_span};
pub use quote::anchor;
pub use sentences::sentences;
pub use word_set::WordSet;
pub use words::{Word, is_stop_word, stem, terms, words};
