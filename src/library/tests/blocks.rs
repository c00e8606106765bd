use std::rc::Rc;

use futures::executor::block_on;
use serde_json::{Value, json};

use super::support::*;
use crate::library::{Added, Document};

/// Its text is 14 UTF-16 units long, and starts with a character that takes two.
fn with(block: Value) -> Document {
    let blocks = Some(vec![serde_json::from_value(block).unwrap()]);
    Document { blocks, ..document("d", "🚋 Osk; Fare 4") }
}

fn table(row: [u32; 2], cell: [u32; 2], column: u32) -> Value {
    let cells = [json!({"start": cell[0], "end": cell[1], "column": column})];
    let rows = [json!({"start": row[0], "end": row[1], "cells": cells})];
    json!({"kind": "table", "columns": ["Town", "Fare"], "rows": rows})
}

#[test]
fn a_document_that_was_stored_without_blocks_gains_them_when_it_is_added_again() {
    let disk = Rc::default();
    let read = with(table([0, 14], [13, 14], 1));
    add(&open(&disk), vec![Document { blocks: None, ..read.clone() }]);
    let counts = add(&open(&disk), vec![read.clone()]);
    assert_eq!(counts, Added { added: 0, replaced: 0, unchanged: 1 });
    assert_eq!(*block_on(open(&disk).documents()).unwrap()[0], read);
}

#[test]
fn a_block_that_does_not_fit_its_text_is_refused() {
    let cases = [
        (table([0, 15], [13, 14], 1), "lies outside the text"),
        (table([0, 14], [14, 13], 1), "lies outside the text"),
        (table([1, 14], [13, 14], 1), "inside a character"),
        (table([0, 6], [13, 14], 1), "out of place"),
        (table([0, 14], [13, 14], 2), "a column that it does not list"),
        (json!({"kind": "turn", "start": 0, "end": u32::MAX}), "lies outside the text"),
        (json!({"kind": "turn", "start": 3, "end": 6, "times": [[8, 1]]}), "out of place"),
        (json!({"kind": "dateline", "start": 0, "end": 14, "date": "2025-02"}), "YYYY-MM-DD"),
    ];
    for (block, cause) in cases {
        let failure = block_on(open(&Rc::default()).add(vec![with(block)])).unwrap_err();
        assert!(
            failure.message.starts_with("The document “d” has a block, number 1,"),
            "{failure}"
        );
        assert!(failure.message.contains(cause), "{failure}");
    }
}
