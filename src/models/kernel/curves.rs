//! GELU and softmax as short polynomials, which the compiler turns into SIMD. A library's exact
//! forms need the fused multiply-add that wasm lacks, and took an eighth of a small model's time.

/// Adding 1.5 × 2²³ leaves the nearest integer in a float's low bits, faster than a conversion.
pub const ROUNDER: f32 = 12_582_912.0;
/// Beyond this, GELU is `max(x, 0)`.
const REACH: f32 = 4.5;
/// A minimax fit of Φ(-t) / (REACH - t), highest power first. GELU is then right to 0.0001.
const TAIL: [f32; 8] = [
    -1.699_192e-5,
    1.644_998e-4,
    1.297_761e-4,
    -6.866_138e-3,
    2.810_564e-2,
    -2.773_564e-2,
    -5.898_72e-2,
    0.110_511_4,
];
/// 2ˣ from -0.5 to 0.5, right to three parts in a million.
const POWER: [f32; 5] = [9.560_52e-3, 5.591_712e-2, 0.240_249_8, 0.693_122, 0.999_999_2];
const LANES: usize = 8;

#[inline(always)]
fn polynomial<const TERMS: usize>(factors: [f32; TERMS], x: f32) -> f32 {
    factors[1..].iter().fold(factors[0], |sum, factor| sum * x + factor)
}

/// Unlike `f32::max`, this is one instruction.
#[inline(always)]
fn larger(a: f32, b: f32) -> f32 {
    if a < b { b } else { a }
}

pub fn gelu(values: &mut [f32]) {
    for value in values {
        let size = value.abs();
        let t = if REACH < size { REACH } else { size };
        *value = larger(*value, 0.0) - t * (REACH - t) * polynomial(TAIL, t);
    }
}

/// Of the first `count` values. The rest, which pad the row to a multiple of 8, become nearly 0.
pub fn softmax(row: &mut [f32], count: usize) {
    row[count..].fill(f32::MIN);
    let peak = by_lanes(row, f32::MIN, larger);
    for value in &mut *row {
        let exponent = larger((*value - peak) * std::f32::consts::LOG2_E, -60.0);
        let whole = exponent + ROUNDER;
        let fraction = polynomial(POWER, exponent - (whole - ROUNDER));
        *value = f32::from_bits(fraction.to_bits().wrapping_add(whole.to_bits() << 23));
    }
    let share = by_lanes(row, 0.0, |a, b| a + b).recip();
    row.iter_mut().for_each(|value| *value *= share);
}

#[inline(always)]
fn by_lanes(values: &[f32], start: f32, join: impl Fn(f32, f32) -> f32) -> f32 {
    let mut lanes = [start; LANES];
    for part in values.as_chunks::<LANES>().0 {
        for lane in 0..LANES {
            lanes[lane] = join(lanes[lane], part[lane]);
        }
    }
    lanes.into_iter().fold(start, join)
}
