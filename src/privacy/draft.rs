//! A draft's sentences and findings are spans of its text, and must stay so under a mask.

use serde_json::{Value, json};

use super::masked::Masked;
use super::matcher::Matcher;
use crate::text::{byte_offset, utf16_span};

/// `masked` is the report `original`, with each of its strings masked by itself.
pub(super) fn recut(matcher: &Matcher, original: &Value, masked: &mut Value) {
    let Some(text) = original["text"].as_str() else { return };
    let whole = matcher.mask(text);
    for (was, sentence) in pairs(original, masked, "sentences") {
        cut(text, &whole, was, sentence, "text");
        for (was, finding) in pairs(was, sentence, "findings") {
            cut(text, &whole, was, finding, "draft");
            // Half a name in each of two runs is not known as one.
            let is_masked = |side| matcher.mask(&wording(was, side)).text == wording(finding, side);
            if !["draft", "source"].into_iter().all(is_masked) {
                finding["difference"] = json!([]);
            }
        }
    }
    masked["text"] = whole.text.into();
}

fn pairs<'a>(
    original: &'a Value,
    masked: &'a mut Value,
    list: &str,
) -> impl Iterator<Item = (&'a Value, &'a mut Value)> {
    let masked = masked.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten();
    original[list].as_array().into_iter().flatten().zip(masked).filter(|(was, _)| was.is_object())
}

fn cut(text: &str, whole: &Masked, was: &Value, now: &mut Value, field: &str) {
    let offset = |key: &str| byte_offset(text, usize::try_from(was[key].as_u64()?).ok()?);
    let Some((start, end)) = offset("start").zip(offset("end")).filter(|it| it.0 <= it.1) else {
        return;
    };
    let span = whole.forward(&(start..end));
    if let Some(words) = whole.text.get(span.clone()) {
        let units = utf16_span(&whole.text, &span);
        (now[field], now["start"], now["end"]) =
            (words.into(), units.start.into(), units.end.into());
    }
}

fn wording(finding: &Value, side: &str) -> String {
    let runs = finding["difference"].as_array().into_iter().flatten();
    let own = runs.filter(|run| run["side"] == side || run["side"] == "both");
    own.filter_map(|run| run["text"].as_str()).collect::<Vec<_>>().join(" ")
}
