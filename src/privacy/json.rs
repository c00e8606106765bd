//! JSON is masked string by string, so that an escape hides no name and the result stays valid.

use serde_json::Value;

use super::atoms::decoded;
use super::matcher::Matcher;

/// The object or array that a text is, if it is one.
pub fn parsed(text: &str) -> Option<Value> {
    text.trim_start().starts_with(['{', '[']).then(|| serde_json::from_str(text).ok())?
}

/// The strings among the values. Keys are the program's own words.
pub fn strings(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(strings).collect(),
        Value::Object(fields) => fields.values().flat_map(strings).collect(),
        _ => Vec::new(),
    }
}

pub fn change_strings(value: &mut Value, change: &mut dyn FnMut(&str) -> String) {
    match value {
        Value::String(text) => *text = change(text),
        Value::Array(items) => items.iter_mut().for_each(|item| change_strings(item, change)),
        Value::Object(fields) => fields.values_mut().for_each(|item| change_strings(item, change)),
        _ => {}
    }
}

/// An address that spells a name is read out first, so that `%C3%AB` hides none.
pub fn readable(matcher: &Matcher, text: &str) -> String {
    let is_address = text.starts_with("http") && !text.contains(char::is_whitespace);
    if is_address && matcher.is_telling(text) { decoded(text) } else { text.to_owned() }
}
