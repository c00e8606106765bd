//! A linear layer, as it is stored and as it is run.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{GROUP, Group, Matrix, PANEL, WEIGHTS_LENGTH, arch, padded, store};
use crate::models::stored::raw;

/// How many neighbouring weights of a row share a scale.
pub const BLOCK: usize = 64;
const LARGEST_WEIGHT: f32 = 127.0;
/// How many activations meet every weight before the next are read. They stay in the L2 cache.
const CACHED_VALUES: usize = 400 << 10;

/// One block of each row of a group.
pub(super) type Block = [i8; GROUP * BLOCK];

/// int8 weights in the order of a [`Matrix`], one row for each output.
#[derive(Serialize, Deserialize)]
pub struct Linear {
    #[serde(with = "raw")]
    weights: Vec<i8>,
    /// By group, then block, then row.
    #[serde(with = "raw")]
    scales: Vec<f32>,
    #[serde(with = "raw")]
    bias: Vec<f32>,
}

impl Linear {
    /// The number of inputs must be a multiple of [`BLOCK`].
    pub fn new(dense: &[f32], mut bias: Vec<f32>) -> Self {
        let (outputs, width) = (bias.len(), dense.len() / bias.len());
        bias.resize(padded(outputs), 0.0);
        let mut weights = vec![0; bias.len() * width];
        let mut scales = Vec::with_capacity(weights.len() / BLOCK);
        let blocks: &mut [Block] = weights.as_chunks_mut().0;
        for (index, packed) in blocks.iter_mut().enumerate() {
            let (group, start) = (index / (width / BLOCK), index % (width / BLOCK) * BLOCK);
            for row in 0..GROUP {
                // The last row is repeated to fill the last panel.
                let own = &dense[(group * GROUP + row).min(outputs - 1) * width + start..][..BLOCK];
                let peak = own
                    .iter()
                    .fold(1e-30, |peak, it| if it.abs() > peak { it.abs() } else { peak });
                let factor = LARGEST_WEIGHT / peak;
                for (place, value) in own.iter().enumerate() {
                    packed[(place / 2 * GROUP + row) * 2 + place % 2] =
                        (value * factor).round_ties_even() as i8;
                }
                scales.push(peak / LARGEST_WEIGHT);
            }
        }
        Self { weights, scales, bias }
    }

    /// Padded with [`padded`].
    pub fn outputs(&self) -> usize {
        self.bias.len()
    }

    pub fn inputs(&self) -> usize {
        self.weights.len() / self.outputs()
    }

    pub fn whole(&self) -> Weights {
        self.slice(0..self.outputs(), 0..self.inputs())
    }

    /// Whole panels of outputs, from whole blocks of inputs. The bias goes with the first input.
    pub fn slice(&self, outputs: Range<usize>, inputs: Range<usize>) -> Weights {
        let count = outputs.len() / GROUP * inputs.len() / BLOCK;
        let mut slice = Weights {
            blocks: Vec::with_capacity(count),
            factors: Vec::with_capacity(count),
            scales: Vec::with_capacity(outputs.len()),
            bias: if inputs.start == 0 {
                self.bias[outputs.clone()].into()
            } else {
                vec![0.0; outputs.len()]
            },
        };
        for group in outputs.start / GROUP..outputs.end / GROUP {
            let first = (group * self.inputs() + inputs.start) / BLOCK;
            let own = first..first + inputs.len() / BLOCK;
            let blocks = &self.scales.as_chunks::<GROUP>().0[own.clone()];
            // As if every weight were its block's largest.
            let scales: [f32; GROUP] = std::array::from_fn(|row| {
                let squares: f64 = blocks.iter().map(|it| f64::from(it[row]).powi(2)).sum();
                LARGEST_WEIGHT * (BLOCK as f64 * squares).sqrt() as f32 / WEIGHTS_LENGTH
            });
            let factors = |block: &[f32; GROUP]| {
                std::array::from_fn(|row| {
                    (block[row] / scales[row] * 128.0).round_ties_even() as i16
                })
            };
            slice.factors.extend(blocks.iter().map(factors));
            slice.blocks.extend_from_slice(&self.weights.as_chunks().0[own]);
            slice.scales.extend(scales);
        }
        slice
    }
}

/// All or part of a [`Linear`], ready to run.
pub struct Weights {
    blocks: Vec<Block>,
    /// In 128ths. They bring a row's blocks to one scale, as its weights are widened to 16 bits.
    factors: Vec<[i16; GROUP]>,
    scales: Vec<f32>,
    bias: Vec<f32>,
}

impl Weights {
    pub fn outputs(&self) -> usize {
        self.bias.len()
    }

    pub fn apply(&self, input: &Matrix) -> Vec<f32> {
        let (outputs, width) = (self.outputs(), input.width);
        let blocks_a_panel = 2 * width / BLOCK;
        assert_eq!(self.blocks.len(), outputs / PANEL * blocks_a_panel);
        let mut out = vec![0.0; input.rows * outputs];
        let (mut widened, mut next) = (vec![0; PANEL * width], vec![0; PANEL * width]);
        let passes = (input.rows * width).div_ceil(CACHED_VALUES);
        let rows_a_pass = input.rows.div_ceil(passes).next_multiple_of(GROUP);
        for first_row in (0..input.rows).step_by(rows_a_pass) {
            let rows = (first_row..input.rows.min(first_row + rows_a_pass)).step_by(GROUP);
            let blocks_a_tile = blocks_a_panel.div_ceil(rows.len());
            self.widen(0, 0..blocks_a_panel, &mut widened);
            for (index, bias) in self.bias.as_chunks::<PANEL>().0.iter().enumerate() {
                let (values, scales) = (widened.split_at(GROUP * width), self.scales.as_chunks().0);
                let panel = [
                    Group { values: values.0, scales: scales[2 * index] },
                    Group { values: values.1, scales: scales[2 * index + 1] },
                ];
                let (first, mut done) = ((index + 1) * blocks_a_panel, 0);
                for row in rows.clone() {
                    // The next panel is widened bit by bit, so that it comes from memory meanwhile.
                    if first < self.blocks.len() {
                        let end = blocks_a_panel.min(done + blocks_a_tile);
                        self.widen(first, done..end, &mut next);
                        done = end;
                    }
                    let tile = arch::tile(input.group(row), panel, bias);
                    store(
                        &tile,
                        input.rows - row,
                        &mut out[row * outputs + index * PANEL..],
                        outputs,
                    );
                }
                std::mem::swap(&mut widened, &mut next);
            }
        }
        out
    }

    /// Some blocks of the panel that starts with the block `first`.
    #[inline(always)]
    fn widen(&self, first: usize, blocks: Range<usize>, panel: &mut [i16]) {
        for block in blocks {
            let wide = &mut panel.as_chunks_mut().0[block];
            arch::widen(&self.blocks[first + block], self.factors[first + block], wide);
        }
    }
}
