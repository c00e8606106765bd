//! What lies over a document's text: its tables, who speaks, and the day from which it counts.

mod block;
mod dateline;
mod excerpt;
mod measure;
mod picture;
mod place;
mod speech;
mod written;

pub use block::{Block, Cell, Picture, Row, Span, Table, Turn};
pub use dateline::dateline;
pub use excerpt::{blocks_within, spelt_out};
pub use picture::{doubtful_word, doubtful_words, look_alike, picture_of, pictures};
pub use place::place;
pub use speech::{Speech, speeches};
