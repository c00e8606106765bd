//! Some words of a report are made from others. A mask reads each by itself, so they are made again.

use serde_json::Value;

use crate::claims::parts;
use crate::debate::Motion;
use crate::draft::DraftReport;

/// Takes any JSON that has reports, before and after its names were replaced.
pub fn realign(original: &Value, masked: &mut Value) {
    realign_within(original, masked, &[]);
}

/// `known` has statements as they were, and as they must be now.
fn realign_within(original: &Value, masked: &mut Value, known: &[(String, String)]) {
    sign_again(original, masked);
    let (ours, theirs) = (made_from(original), made_from(masked));
    // Where a claim now has another number of parts, only the claim itself can be paired.
    let count = if ours.len() == theirs.len() { ours.len() } else { 1 };
    let own = ours.into_iter().zip(theirs).take(count);
    let known: Vec<_> = own.chain(known.iter().cloned()).collect();
    let now = |was: &Value| known.iter().find(|(old, _)| was == old).map(|(_, new)| new.as_str());
    match masked {
        Value::Array(items) => {
            for (at, item) in items.iter_mut().enumerate() {
                realign_within(&original[at], item, &known);
            }
        }
        Value::Object(fields) => {
            for (key, field) in fields {
                match (key.as_str(), &original[key]) {
                    ("statement", was) => now(was).into_iter().for_each(|it| *field = it.into()),
                    ("parts", Value::Array(were)) => {
                        let parts: Option<Vec<_>> = were.iter().map(now).collect();
                        parts.into_iter().for_each(|parts| *field = parts.into());
                    }
                    (_, was) => realign_within(was, field, &known),
                }
            }
        }
        _ => {}
    }
}

/// The digest of the real text would let anyone test a guess at a name.
fn sign_again(original: &Value, masked: &mut Value) {
    if !original["sign_off"].is_object() {
        return;
    }
    let [was, now] =
        [original, masked].map(|it| serde_json::from_value::<DraftReport>(it.clone()).ok());
    match now.filter(|_| was.is_some_and(|was| was.valid_sign_off().is_some())) {
        Some(now) => masked["sign_off"]["digest"] = now.digest().into(),
        None => masked["sign_off"] = Value::Null,
    }
}

/// The statements that can be made from this claim, debate or point.
fn made_from(value: &Value) -> Vec<String> {
    match (value["text"].as_str(), value["citations"].as_array()) {
        (Some(claim), Some(_)) => [vec![claim.to_owned()], parts(claim)].concat(),
        (Some(text), None) if value.get("turns").is_some() => match Motion::of(text) {
            Motion::Fact(motion) => vec![motion],
            _ => Vec::new(),
        },
        // Without an LLM, a point is its own quotes.
        (None, Some(citations)) => {
            let quotes: Vec<_> = citations.iter().filter_map(|it| it["quote"].as_str()).collect();
            vec![quotes.join(" … ")]
        }
        _ => Vec::new(),
    }
}
