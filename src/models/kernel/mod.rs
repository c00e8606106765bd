//! The block-quantised matrix product, which both the linear layers and attention use.

#[cfg(not(target_arch = "wasm32"))]
mod plain;
#[cfg(target_arch = "wasm32")]
mod simd;
#[cfg(test)]
mod tests;

use std::ops::Range;

#[cfg(not(target_arch = "wasm32"))]
use plain as arch;
use serde::{Deserialize, Serialize};
#[cfg(target_arch = "wasm32")]
use simd as arch;

use super::stored::raw;

#[cfg(all(target_arch = "wasm32", not(target_feature = "simd128")))]
compile_error!("the models need SIMD: unset RUSTFLAGS, which overrides .cargo/config.toml");

/// How many neighbouring values of a row share a scale.
const BLOCK: usize = 64;
/// How many rows are interleaved.
const GROUP: usize = 4;
/// A tile is one group of the left matrix by one panel, or two groups, of the right.
const PANEL: usize = 2 * GROUP;
/// 13 bits with the sign, so that a block's products sum to under 2³⁰.
const LARGEST_ACTIVATION: f32 = 4095.0;
const LARGEST_WEIGHT: f32 = 127.0;
/// How many activations meet every weight before the next are read. They stay in the L2 cache.
const CACHED_VALUES: usize = 192 << 10;

type Tile = [[f32; PANEL]; GROUP];

/// The length of a product's rows, when the right matrix has this many rows.
pub fn padded(count: usize) -> usize {
    count.next_multiple_of(PANEL)
}

/// Rows of 13-bit integers. Within a group come two values of each row in turn, which is the
/// order that `i32x4.dot_i16x8` wants on either side of a product.
#[derive(Default, Serialize, Deserialize)]
pub struct Matrix {
    rows: usize,
    width: usize,
    #[serde(with = "raw")]
    values: Vec<i16>,
    /// By group, then block, then row.
    #[serde(with = "raw")]
    scales: Vec<f32>,
}

#[derive(Clone, Copy)]
struct Group<'a> {
    values: &'a [i16],
    scales: &'a [f32],
}

impl Matrix {
    pub fn new(values: &[f32], width: usize) -> Self {
        Self::from_rows(values.chunks_exact(width))
    }

    /// The rows must be of one length, a multiple of 8.
    pub fn from_rows<'a>(rows: impl Iterator<Item = &'a [f32]>) -> Self {
        Self::quantise(&rows.collect::<Vec<_>>(), LARGEST_ACTIVATION)
    }

    fn quantise(rows: &[&[f32]], largest: f32) -> Self {
        let width = rows.first().map_or(0, |row| row.len());
        assert!(width.is_multiple_of(8));
        let mut values = vec![0; padded(rows.len()) * width];
        let mut scales = Vec::with_capacity(padded(rows.len()) * width.div_ceil(BLOCK));
        for (index, group) in values.chunks_exact_mut(GROUP * width.max(1)).enumerate() {
            // The last row is repeated to fill the last panel.
            let rows = [0, 1, 2, 3].map(|row| rows[(index * GROUP + row).min(rows.len() - 1)]);
            for (index, packed) in group.chunks_mut(GROUP * BLOCK).enumerate() {
                let block = rows.map(|row| &row[index * BLOCK..][..packed.len() / GROUP]);
                scales.extend(arch::pack(block, largest, packed));
            }
        }
        Self { rows: rows.len(), width, values, scales }
    }

    fn group(&self, first_row: usize) -> Group<'_> {
        let blocks = self.width.div_ceil(BLOCK);
        Group {
            values: &self.values[first_row * self.width..][..GROUP * self.width],
            scales: &self.scales[first_row * blocks..][..GROUP * blocks],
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
            let columns = columns(rows.clone());
            for column in (columns.start / PANEL * PANEL..columns.end).step_by(PANEL) {
                let panel = [right.group(column), right.group(column + GROUP)];
                let tile = arch::tile(self.group(row), panel, &[0.0; PANEL]);
                store(&tile, rows.len(), &mut out[row * stride + column..], stride);
            }
        }
    }
}

#[inline(always)]
fn store(tile: &Tile, rows: usize, out: &mut [f32], stride: usize) {
    for (index, sums) in tile.iter().enumerate() {
        if index < rows {
            out[index * stride..][..PANEL].copy_from_slice(sums);
        }
    }
}

/// A linear layer: int8 weights in the order of a [`Matrix`], one row for each output.
#[derive(Serialize, Deserialize)]
pub struct Linear {
    #[serde(with = "raw")]
    weights: Vec<i8>,
    #[serde(with = "raw")]
    scales: Vec<f32>,
    #[serde(with = "raw")]
    bias: Vec<f32>,
}

impl Linear {
    pub fn new(weights: &[f32], mut bias: Vec<f32>) -> Self {
        let rows: Vec<_> = weights.chunks_exact(weights.len() / bias.len()).collect();
        let Matrix { values, scales, .. } = Matrix::quantise(&rows, LARGEST_WEIGHT);
        bias.resize(padded(bias.len()), 0.0);
        Self { weights: values.iter().map(|&value| value as i8).collect(), scales, bias }
    }

    /// The number of outputs, padded with [`padded`].
    pub fn outputs(&self) -> usize {
        self.bias.len()
    }

    pub fn apply(&self, input: &Matrix) -> Vec<f32> {
        let (outputs, width) = (self.outputs(), input.width);
        assert_eq!(self.weights.len(), outputs * width);
        let mut out = vec![0.0; input.rows * outputs];
        let mut widened = vec![0; PANEL * width];
        let passes = (input.rows * width).div_ceil(CACHED_VALUES);
        let rows_a_pass = input.rows.div_ceil(passes).next_multiple_of(GROUP);
        for first_row in (0..input.rows).step_by(rows_a_pass) {
            let weights = self.weights.chunks_exact(PANEL * width);
            let scales = self.scales.chunks_exact(PANEL * width.div_ceil(BLOCK));
            let biases = self.bias.as_chunks::<PANEL>().0;
            for (index, ((weights, scales), bias)) in weights.zip(scales).zip(biases).enumerate() {
                // Widened once for all rows, which keeps that work out of the inner loop.
                arch::widen(weights, &mut widened);
                let (values, scales) =
                    (widened.split_at(GROUP * width), scales.split_at(scales.len() / 2));
                let panel = [
                    Group { values: values.0, scales: scales.0 },
                    Group { values: values.1, scales: scales.1 },
                ];
                for row in (first_row..input.rows.min(first_row + rows_a_pass)).step_by(GROUP) {
                    let tile = arch::tile(input.group(row), panel, bias);
                    let corner = row * outputs + index * PANEL;
                    store(&tile, input.rows - row, &mut out[corner..], outputs);
                }
            }
        }
        out
    }
}
