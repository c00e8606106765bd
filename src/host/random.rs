/// 32 hex digits that no other process will think of.
pub fn random_id() -> String {
    let mut bytes = [0; 16];
    getrandom::getrandom(&mut bytes).expect("every host has random numbers");
    format!("{:032x}", u128::from_le_bytes(bytes))
}
