//! The inner loops, in wasm SIMD128.

use std::arch::wasm32::*;

use bytemuck::cast;

use super::{BLOCK, GROUP, Group, PANEL, Tile};

/// Adding 1.5 × 2²³ leaves the nearest integer in a float's low bits, faster than a conversion.
const ROUNDER: f32 = 12_582_912.0;

/// Quantises and interleaves one block of each row of a group, and returns their scales.
#[inline]
pub fn pack(block: [&[f32]; GROUP], largest: f32, packed: &mut [i16]) -> [f32; GROUP] {
    let block = block.map(|row| row.as_chunks::<4>().0);
    let peaks = transpose(block.map(|row| {
        row.iter().fold(f32x4_splat(1e-30), |peak, &four| f32x4_pmax(peak, f32x4_abs(cast(four))))
    }));
    let peaks = f32x4_pmax(f32x4_pmax(peaks[0], peaks[1]), f32x4_pmax(peaks[2], peaks[3]));
    let factors: [f32; GROUP] = cast(f32x4_div(f32x4_splat(largest), peaks));
    for (index, packed) in packed.as_chunks_mut::<{ 8 * GROUP }>().0.iter_mut().enumerate() {
        let eight = |row: usize| {
            let round = |four| {
                f32x4_add(f32x4_mul(cast(four), f32x4_splat(factors[row])), f32x4_splat(ROUNDER))
            };
            let integers = |four| i32x4_sub(round(four), f32x4_splat(ROUNDER));
            i16x8_narrow_i32x4(integers(block[row][2 * index]), integers(block[row][2 * index + 1]))
        };
        *packed = cast(transpose([eight(0), eight(1), eight(2), eight(3)]));
    }
    cast(f32x4_div(peaks, f32x4_splat(largest)))
}

#[inline(always)]
fn transpose([a, b, c, d]: [v128; 4]) -> [v128; 4] {
    let (ab_low, ab_high) = (i32x4_shuffle::<0, 4, 1, 5>(a, b), i32x4_shuffle::<2, 6, 3, 7>(a, b));
    let (cd_low, cd_high) = (i32x4_shuffle::<0, 4, 1, 5>(c, d), i32x4_shuffle::<2, 6, 3, 7>(c, d));
    [
        i64x2_shuffle::<0, 2>(ab_low, cd_low),
        i64x2_shuffle::<1, 3>(ab_low, cd_low),
        i64x2_shuffle::<0, 2>(ab_high, cd_high),
        i64x2_shuffle::<1, 3>(ab_high, cd_high),
    ]
}

pub fn widen(narrow: &[i8], wide: &mut [i16]) {
    for (wide, &narrow) in wide.as_chunks_mut::<32>().0.iter_mut().zip(narrow.as_chunks::<32>().0) {
        let halves = |bytes| [i16x8_extend_low_i8x16(bytes), i16x8_extend_high_i8x16(bytes)];
        *wide = cast(cast::<_, [v128; 2]>(narrow).map(halves));
    }
}

/// Four rows by eight columns: with their operands, as many sums as x86's registers hold.
#[inline(always)]
pub fn tile(left: Group, [low, high]: [Group; 2], bias: &[f32; PANEL]) -> Tile {
    let mut tile: [[v128; 2]; GROUP] = [cast(*bias); GROUP];
    for ((left, low), high) in blocks(left).zip(blocks(low)).zip(blocks(high)) {
        let mut dots = [[i32x4_splat(0); 2]; GROUP];
        for ((left, &low), &high) in left.0.iter().zip(low.0).zip(high.0) {
            for (dots, &pair) in dots.iter_mut().zip(left.as_chunks::<2>().0) {
                let pair = i32x4_splat(cast(pair));
                dots[0] = i32x4_add(dots[0], i32x4_dot_i16x8(pair, cast(low)));
                dots[1] = i32x4_add(dots[1], i32x4_dot_i16x8(pair, cast(high)));
            }
        }
        for ((sums, dots), &scale) in tile.iter_mut().zip(dots).zip(left.1) {
            for ((sum, dot), &scales) in sums.iter_mut().zip(dots).zip([low.1, high.1]) {
                let scaled = f32x4_mul(f32x4_convert_i32x4(dot), cast(scales));
                *sum = f32x4_add(*sum, f32x4_mul(scaled, f32x4_splat(scale)));
            }
        }
    }
    cast(tile)
}

#[inline(always)]
fn blocks(group: Group<'_>) -> impl Iterator<Item = (&[[i16; 8]], &[f32; GROUP])> {
    group.values.as_chunks().0.chunks(BLOCK / 2).zip(group.scales.as_chunks().0)
}
