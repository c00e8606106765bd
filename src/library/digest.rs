use sha2::{Digest, Sha256};

/// Names the vector of a text, whichever passages have that text.
pub type VectorKey = [u8; 8];

pub fn sha256_hex(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

pub fn vector_key(titled_text: &str) -> VectorKey {
    let digest = Sha256::digest(titled_text);
    std::array::from_fn(|index| digest[index])
}
