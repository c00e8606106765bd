//! The integer matrix product, which both the linear layers and attention use.
//!
//! Each row has one scale, chosen by its length. By Cauchy and Schwarz no sum then leaves 32 bits,
//! so the inner loop is nothing but multiplying and adding.

mod curves;
mod linear;
#[cfg(not(target_arch = "wasm32"))]
mod plain;
#[cfg(target_arch = "wasm32")]
mod simd;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use curves::{gelu, softmax};
pub use linear::{BLOCK, Linear, Weights};
#[cfg(not(target_arch = "wasm32"))]
use plain as arch;
use serde::{Deserialize, Serialize};
#[cfg(target_arch = "wasm32")]
use simd as arch;

#[cfg(test)]
pub use tests::noise;

use super::stored::raw;

#[cfg(all(target_arch = "wasm32", not(target_feature = "simd128")))]
compile_error!("the models need SIMD: unset RUSTFLAGS, which overrides .cargo/config.toml");

/// How many rows are interleaved.
const GROUP: usize = 4;
/// A tile is one group of the left matrix by one panel, or two groups, of the right.
const PANEL: usize = 2 * GROUP;
/// The Euclidean length of a row of a [`Matrix`], and the most of one of [`Weights`].
const ROW_LENGTH: f32 = 32_000.0;
const WEIGHTS_LENGTH: f32 = 64_000.0;

type Tile = [[f32; PANEL]; GROUP];

/// The length of a product's rows, when the right matrix has this many rows.
pub fn padded(count: usize) -> usize {
    count.next_multiple_of(PANEL)
}

/// Rows of 16-bit integers. Within a group come two values of each row in turn, which is the
/// order that `i32x4.dot_i16x8` wants on either side of a product.
#[derive(Default, Serialize, Deserialize)]
pub struct Matrix {
    rows: usize,
    width: usize,
    #[serde(with = "raw")]
    values: Vec<i16>,
    #[serde(with = "raw")]
    scales: Vec<f32>,
}

#[derive(Clone, Copy)]
struct Group<'a> {
    values: &'a [i16],
    scales: [f32; GROUP],
}

impl Matrix {
    pub fn new(values: &[f32], width: usize) -> Self {
        Self::from_rows(values.chunks_exact(width))
    }

    /// The rows must be of one length, a multiple of 8.
    pub fn from_rows<'a>(rows: impl Iterator<Item = &'a [f32]>) -> Self {
        let rows: Vec<_> = rows.collect();
        let width = rows.first().map_or(0, |row| row.len());
        assert!(width.is_multiple_of(8));
        let mut values = vec![0; padded(rows.len()) * width];
        let mut scales = Vec::with_capacity(padded(rows.len()));
        for (index, packed) in values.chunks_exact_mut(GROUP * width.max(1)).enumerate() {
            // The last row is repeated to fill the last panel.
            let row = |row: usize| rows[(index * GROUP + row).min(rows.len() - 1)];
            scales.extend(arch::pack([row(0), row(1), row(2), row(3)], packed));
        }
        Self { rows: rows.len(), width, values, scales }
    }

    #[inline(always)]
    fn group(&self, first_row: usize) -> Group<'_> {
        Group {
            values: &self.values[first_row * self.width..][..GROUP * self.width],
            scales: self.scales.as_chunks().0[first_row / GROUP],
        }
    }

    /// The dot product of each row with each row of `right`, in rows padded with [`padded`].
    pub fn times(&self, right: &Self) -> Vec<f32> {
        let stride = padded(right.rows);
        let mut out = vec![0.0; self.rows * stride];
        self.times_band(right, |_| 0..right.rows, &mut out, stride);
        out
    }

    /// Writes only the part of the product that is needed: `columns` names it for a few rows.
    pub fn times_band(
        &self,
        right: &Self,
        columns: impl Fn(Range<usize>) -> Range<usize>,
        out: &mut [f32],
        stride: usize,
    ) {
        for row in (0..self.rows).step_by(GROUP) {
            let rows = row..self.rows.min(row + GROUP);
            let (columns, left) = (columns(rows.clone()), self.group(row));
            for column in (columns.start / PANEL * PANEL..columns.end).step_by(PANEL) {
                let panel = [right.group(column), right.group(column + GROUP)];
                let tile = arch::tile(left, panel, &[0.0; PANEL]);
                store(&tile, rows.len(), &mut out[row * stride + column..], stride);
            }
        }
    }
}

#[inline(always)]
fn store(tile: &Tile, rows: usize, out: &mut [f32], stride: usize) {
    for (index, sums) in tile.iter().enumerate() {
        if index < rows {
            out[index * stride..].as_chunks_mut().0[0] = *sums;
        }
    }
}
