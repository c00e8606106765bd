use serde::Serialize;

pub fn write_json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("our types have only strings as keys")
}
