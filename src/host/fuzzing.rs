//! What the fuzz tests share: their seed, awkward words, and damage to bytes and to JSON.
//!
//! `PROPTEST_CASES` and `PROPTEST_RNG_SEED` ask for more cases, and for other ones.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::{Failure, FailureKind};

pub fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Among them are letters whose length changes with their case, and digits that are not ASCII.
const AWKWARD: &str =
    "[ \n\t\u{0}\u{a0}\u{ad}\u{301}\u{200b}\u{202e}İẞﬁǅé🌍中٣½²’“”—…\"\\\\<>{}|*.,:/-]";

/// Text of these pieces, which are alternatives of a regular expression, and of awkward characters.
pub fn text_of(pieces: &str) -> impl Strategy<Value = String> + use<> {
    let pattern = |source: &str| proptest::string::string_regex(source).unwrap();
    let piece = prop_oneof![5 => pattern(&format!("({pieces}) ?")), 1 => pattern(AWKWARD)];
    vec(piece, 0..16).prop_map(|pieces| pieces.concat())
}

/// A refusal says what is wrong and what to do, and never blames Plumbline itself.
pub fn is_named(failure: &Failure) -> bool {
    failure.kind != FailureKind::Internal
        && !failure.message.is_empty()
        && !failure.next_step.is_empty()
}

/// A few changes, each at some place in whatever they are applied to.
#[derive(Clone, Debug)]
pub struct Damage(Vec<(Index, Edit)>);

#[derive(Clone, Debug)]
enum Edit {
    Remove,
    Repeat,
    CutAfter,
    /// Puts what stands at another place here too.
    CopyFrom(Index),
    Put(u8, Value),
}

pub fn damage() -> impl Strategy<Value = Damage> {
    let extremes = json!([
        null,
        true,
        0,
        1,
        -1,
        0.5,
        1e300,
        u32::MAX,
        u64::MAX,
        "",
        "0000-00-00",
        "9999-12-31",
        "TRUE",
        "debate",
        "panel",
        [],
        {},
        [null],
        [[]],
        [{}]
    ]);
    let value = prop_oneof![
        2 => select(extremes.as_array().unwrap().clone()),
        1 => text_of("[a-z]{1,6}|[0-9]{1,4}|Osk|https://").prop_map(Value::from),
    ];
    let edit = prop_oneof![
        1 => Just(Edit::Remove),
        1 => Just(Edit::Repeat),
        1 => Just(Edit::CutAfter),
        1 => any::<Index>().prop_map(Edit::CopyFrom),
        4 => (any::<u8>(), value).prop_map(|(byte, value)| Edit::Put(byte, value)),
    ];
    vec((any::<Index>(), edit), 1..4).prop_map(Damage)
}

impl Damage {
    pub fn to_bytes(&self, sound: &[u8]) -> Vec<u8> {
        let mut bytes = sound.to_vec();
        for (place, edit) in &self.0 {
            if bytes.is_empty() {
                break;
            }
            let at = place.index(bytes.len());
            match edit {
                Edit::Remove => drop(bytes.remove(at)),
                Edit::Repeat => bytes.insert(at, bytes[at]),
                Edit::CutAfter => bytes.truncate(at + 1),
                Edit::CopyFrom(other) => bytes[at] = *other.get(&bytes),
                Edit::Put(byte, _) => bytes[at] = *byte,
            }
        }
        bytes
    }

    /// It stays JSON, and so gets past the parser to the code that believes it.
    pub fn to_json(&self, sound: &Value) -> Value {
        let mut whole = sound.clone();
        for (place, edit) in &self.0 {
            let paths = paths_in(&whole);
            if paths.is_empty() {
                break;
            }
            let path = place.get(&paths);
            let new = match (edit, whole.pointer(path).unwrap()) {
                (Edit::Remove, _) => None,
                (Edit::Repeat, Value::Array(items)) => Some([&items[..], items].concat().into()),
                (Edit::Repeat, Value::String(text)) => Some(text.repeat(2).into()),
                (Edit::Repeat, other) => Some(json!([other])),
                (Edit::CutAfter, Value::String(text)) => {
                    Some(text.chars().take(text.len() / 2).collect::<String>().into())
                }
                (Edit::CutAfter, _) => Some(Value::Null),
                (Edit::CopyFrom(other), _) => whole.pointer(other.get(&paths).as_str()).cloned(),
                (Edit::Put(_, value), _) => Some(value.clone()),
            };
            let (parent, name) = path.rsplit_once('/').unwrap();
            match (new, whole.pointer_mut(parent).unwrap()) {
                (Some(new), parent) => *parent.pointer_mut(&format!("/{name}")).unwrap() = new,
                (None, Value::Array(items)) => drop(items.remove(name.parse().unwrap())),
                (None, parent) => drop(parent.as_object_mut().unwrap().shift_remove(name)),
            }
        }
        whole
    }

    /// A JSON file with damage to its bytes, and with damage to its values.
    pub fn to_file(&self, sound: &[u8]) -> [Vec<u8>; 2] {
        let values = self.to_json(&serde_json::from_slice(sound).unwrap());
        [self.to_bytes(sound), values.to_string().into_bytes()]
    }
}

/// The JSON pointer of everything inside the value.
fn paths_in(value: &Value) -> Vec<String> {
    let inner: Vec<(String, &Value)> = match value {
        Value::Array(items) => (0..).map(|index: usize| index.to_string()).zip(items).collect(),
        Value::Object(fields) => fields.keys().cloned().zip(fields.values()).collect(),
        _ => Vec::new(),
    };
    let below = |(name, value): (String, &Value)| {
        let own = [String::new()].into_iter();
        own.chain(paths_in(value)).map(move |rest| format!("/{name}{rest}"))
    };
    inner.into_iter().flat_map(below).collect()
}
