use super::*;
use crate::structure::Picture;

/// What differs, where the minutes are a scan in which this word is doubtful.
fn message(sentence: &str, doubtful: &str) -> String {
    let start = utf16_len(&MINUTES[..MINUTES.find(doubtful).unwrap()]) as u32;
    let picture = Picture {
        span: Span { start: 0, end: utf16_len(MINUTES) as u32 },
        doubtful: vec![Span { start, end: start + utf16_len(doubtful) as u32 }],
        ..Picture::default()
    };
    let scan = Document {
        blocks: Some(vec![Block::Picture(picture)]),
        ..Rc::unwrap_or_clone(document("Minutes", "2025-02-11", MINUTES))
    };
    let report = run(sentence, vec![Rc::new(scan)], None, None).unwrap();
    differences(&report)[0].message.clone()
}

#[test]
fn a_difference_from_a_doubtful_word_sends_her_to_the_picture() {
    let (figure, name) = ("The new pier cost £468m.", "Ada Kearsly is the finance director.");
    assert!(
        message(figure, "£486m").ends_with("“£486m” was read with doubt, so check the picture.")
    );
    assert!(message(name, "Kearsley").ends_with("check the picture."));
    assert!(!message(figure, "£189").contains("picture"));
}

#[test]
fn so_does_a_difference_of_one_look_alike_digit() {
    assert!(message("The new pier cost £436m.", "£189").ends_with("check the picture."));
}
