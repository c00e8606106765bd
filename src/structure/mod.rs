//! What lies over a document's text: its tables, who speaks, and the day from which it counts.

mod block;

pub use block::{Block, Cell, Row, Span, Table, Turn};
