//! Finds the JSON answer in what a model wrote.

use serde_json::Value;

pub struct Found {
    /// The objects that could be the answer, in the order written.
    pub objects: Vec<Value>,
    /// The text ends inside an object or a think block, whatever the server's stop reason said.
    pub is_cut_off: bool,
}

pub fn find(text: &str, schema: &Value) -> Found {
    let mut objects = Vec::new();
    let Some(mut rest) = after_thinking(text.trim()) else {
        return Found { objects, is_cut_off: true };
    };
    while let Some(start) = rest.find('{') {
        let mut values = serde_json::Deserializer::from_str(&rest[start..]).into_iter::<Value>();
        let length = match values.next() {
            Some(Ok(mut object)) => {
                if shares_a_property(&object, schema) {
                    mend_enum_case(&mut object, schema);
                    objects.push(object);
                }
                values.byte_offset()
            }
            Some(Err(error)) if error.is_eof() => return Found { objects, is_cut_off: true },
            _ => 1,
        };
        rest = &rest[start + length..];
    }
    Found { objects, is_cut_off: false }
}

/// `None` if the thinking never ends. A draft inside it is not an answer.
fn after_thinking(text: &str) -> Option<&str> {
    for (open, close) in
        [("<think>", "</think>"), ("<thinking>", "</thinking>"), ("<thought>", "</thought>")]
    {
        match text.split_once(close) {
            Some((_, after)) if text.starts_with(open) => return Some(after),
            // Some chat templates write the opening tag themselves. In a JSON string a line break
            // is escaped, so a tag that a quote holds is never followed by one.
            Some((_, after)) if after.starts_with(['\n', '\r']) => return Some(after),
            None if text.starts_with(open) => return None,
            _ => {}
        }
    }
    Some(text)
}

/// Tells the answer from braces in prose, and from a piece of a broken answer.
fn shares_a_property(object: &Value, schema: &Value) -> bool {
    schema["properties"]
        .as_object()
        .is_none_or(|properties| properties.keys().any(|name| object.get(name).is_some()))
}

/// Even constrained decoding may give an enum's value in another letter case.
fn mend_enum_case(value: &mut Value, schema: &Value) {
    for choice in schema["anyOf"].as_array().into_iter().flatten() {
        mend_enum_case(value, choice);
    }
    match value {
        Value::String(text) => {
            let mut allowed =
                schema["enum"].as_array().into_iter().flatten().flat_map(Value::as_str);
            if let Some(proper) = allowed.find(|proper| proper.eq_ignore_ascii_case(text.trim())) {
                *text = proper.to_owned();
            }
        }
        Value::Array(items) => {
            items.iter_mut().for_each(|item| mend_enum_case(item, &schema["items"]));
        }
        Value::Object(fields) => {
            for (name, field) in fields {
                mend_enum_case(field, &schema["properties"][name]);
            }
        }
        _ => {}
    }
}
