//! Plain text: sentences, words, offsets and quotes. Spans are in bytes unless they say otherwise.

mod offsets;
mod quote;
mod sentences;
mod words;

pub use offsets::{byte_offset, utf16_len, utf16_span};
pub use quote::anchor;
pub use sentences::sentences;
pub use words::{Word, is_stop_word, stem, terms, words};
