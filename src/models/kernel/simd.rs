//! The inner loops, in wasm SIMD128.

use std::arch::wasm32::*;

use bytemuck::{cast, cast_mut, cast_ref};

use super::curves::ROUNDER;
use super::linear::Block;
use super::{BLOCK, GROUP, Group, PANEL, ROW_LENGTH, Tile};

/// Quantises and interleaves the rows of a group, and returns their scales.
#[inline(always)]
pub fn pack(rows: [&[f32]; GROUP], packed: &mut [i16]) -> [f32; GROUP] {
    let packed = packed.as_chunks_mut::<{ 8 * GROUP }>().0;
    let count = packed.len();
    let [a, b, c, d] = rows;
    let rows = [eights(a, count), eights(b, count), eights(c, count), eights(d, count)];
    let mut squares = [f32x4_splat(1e-30); GROUP];
    for index in 0..count {
        for (sum, row) in squares.iter_mut().zip(&rows) {
            let [low, high]: [v128; 2] = cast(row[index]);
            *sum = f32x4_add(*sum, f32x4_add(f32x4_mul(low, low), f32x4_mul(high, high)));
        }
    }
    let [a, b, c, d] = transpose(squares);
    let lengths = f32x4_sqrt(f32x4_add(f32x4_add(a, b), f32x4_add(c, d)));
    let factors: [f32; GROUP] = cast(f32x4_div(f32x4_splat(ROW_LENGTH), lengths));
    for (index, packed) in packed.iter_mut().enumerate() {
        let mut narrow = [i32x4_splat(0); GROUP];
        for row in 0..GROUP {
            let [low, high]: [v128; 2] = cast(rows[row][index]);
            narrow[row] = i16x8_narrow_i32x4(round(low, factors[row]), round(high, factors[row]));
        }
        *packed = cast(transpose(narrow));
    }
    cast(f32x4_div(lengths, f32x4_splat(ROW_LENGTH)))
}

#[inline(always)]
fn eights(row: &[f32], count: usize) -> &[[f32; 8]] {
    &row.as_chunks().0[..count]
}

#[inline(always)]
fn round(values: v128, factor: f32) -> v128 {
    let rounder = f32x4_splat(ROUNDER);
    i32x4_sub(f32x4_add(f32x4_mul(values, f32x4_splat(factor)), rounder), rounder)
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

/// Each weight times its row's factor, over 128.
#[inline(always)]
pub fn widen(narrow: &Block, [a, b, c, d]: [i16; GROUP], wide: &mut [i16; GROUP * BLOCK]) {
    let factors = i16x8(a, a, b, b, c, c, d, d);
    let (narrow, wide): (&[[i8; 8]; 32], &mut [[i16; 8]; 32]) = (cast_ref(narrow), cast_mut(wide));
    for (wide, &eight) in wide.iter_mut().zip(narrow) {
        let extended = i16x8_extend_low_i8x16(u64x2_splat(cast(eight)));
        *wide = cast(i16x8_q15mulr_sat(i16x8_shl(extended, 8), factors));
    }
}

/// Four rows by eight columns: with their operands, as many sums as x86's registers hold.
#[inline(always)]
pub fn tile(left: Group, [low, high]: [Group; 2], bias: &[f32; PANEL]) -> Tile {
    let mut dots = [[i32x4_splat(0); 2]; GROUP];
    let steps = left.values.as_chunks::<8>().0.iter();
    for ((left, &low), &high) in
        steps.zip(low.values.as_chunks::<8>().0).zip(high.values.as_chunks::<8>().0)
    {
        for (dots, &pair) in dots.iter_mut().zip(left.as_chunks::<2>().0) {
            let pair = i32x4_splat(cast(pair));
            dots[0] = i32x4_add(dots[0], i32x4_dot_i16x8(pair, cast(low)));
            dots[1] = i32x4_add(dots[1], i32x4_dot_i16x8(pair, cast(high)));
        }
    }
    let (scales, bias): ([v128; 2], [v128; 2]) = (cast([low.scales, high.scales]), cast(*bias));
    for (row, dots) in dots.iter_mut().enumerate() {
        for half in 0..2 {
            let scaled = f32x4_mul(f32x4_convert_i32x4(dots[half]), scales[half]);
            dots[half] = f32x4_add(bias[half], f32x4_mul(scaled, f32x4_splat(left.scales[row])));
        }
    }
    cast(dots)
}
