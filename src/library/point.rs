//! A vector in eight bits a dimension.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::digest::VectorKey;
use crate::host::{Failure, FailureKind, Result};
use crate::models::EMBEDDING_SIZE;

type Values = [i8; EMBEDDING_SIZE];

#[derive(Clone, Serialize, Deserialize)]
pub struct Point {
    pub key: VectorKey,
    /// Brings `values` to unit length.
    scale: f32,
    #[serde(serialize_with = "write_values", deserialize_with = "read_values")]
    values: Values,
}

impl Point {
    pub fn new(key: VectorKey, vector: &[f32]) -> Result<Self> {
        if vector.len() != EMBEDDING_SIZE || !vector.iter().all(|value| value.is_finite()) {
            return Err(Failure::new(
                FailureKind::Model,
                format!("The library was given a vector that is not {EMBEDDING_SIZE} numbers."),
                "Use the embedder that the library was made with.",
            ));
        }
        let largest = vector.iter().fold(f32::MIN_POSITIVE, |most, value| most.max(value.abs()));
        let values = std::array::from_fn(|index| (vector[index] / largest * 127.0).round() as i8);
        let scale = (dot(&values, &values).max(1) as f32).sqrt().recip();
        Ok(Self { key, scale, values })
    }

    /// Of unit length, and as near to the original as eight bits allow.
    pub fn vector(&self) -> Vec<f32> {
        self.values.iter().map(|value| f32::from(*value) * self.scale).collect()
    }

    pub fn cosine(&self, other: &Self) -> f32 {
        dot(&self.values, &other.values) as f32 * (self.scale * other.scale)
    }
}

impl instant_distance::Point for Point {
    fn distance(&self, other: &Self) -> f32 {
        1.0 - self.cosine(other)
    }
}

fn write_values<S: Serializer>(values: &Values, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(&values.map(i8::cast_unsigned))
}

fn read_values<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Values, D::Error> {
    let bytes: [u8; EMBEDDING_SIZE] =
        <&[u8]>::deserialize(deserializer)?.try_into().map_err(D::Error::custom)?;
    Ok(bytes.map(u8::cast_signed))
}

#[cfg(target_arch = "wasm32")]
fn dot(left: &Values, right: &Values) -> i32 {
    use std::arch::wasm32::*;

    let mut sums = i32x4_splat(0);
    for (left, right) in left.chunks_exact(16).zip(right.chunks_exact(16)) {
        // SAFETY: each chunk has the 16 bytes that a load reads, and loads need no alignment.
        let (left, right) =
            unsafe { (v128_load(left.as_ptr().cast()), v128_load(right.as_ptr().cast())) };
        let low = i32x4_dot_i16x8(i16x8_extend_low_i8x16(left), i16x8_extend_low_i8x16(right));
        let high = i32x4_dot_i16x8(i16x8_extend_high_i8x16(left), i16x8_extend_high_i8x16(right));
        sums = i32x4_add(sums, i32x4_add(low, high));
    }
    i32x4_extract_lane::<0>(sums)
        + i32x4_extract_lane::<1>(sums)
        + i32x4_extract_lane::<2>(sums)
        + i32x4_extract_lane::<3>(sums)
}

#[cfg(not(target_arch = "wasm32"))]
fn dot(left: &Values, right: &Values) -> i32 {
    left.iter().zip(right).map(|(&left, &right)| i32::from(left) * i32::from(right)).sum()
}
