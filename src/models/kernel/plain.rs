//! The arithmetic of `simd.rs`, one number at a time, for native tests.

use super::linear::Block;
use super::{BLOCK, GROUP, Group, PANEL, ROW_LENGTH, Tile};

fn place(row: usize, index: usize) -> usize {
    (index / 2 * GROUP + row) * 2 + index % 2
}

pub fn pack(rows: [&[f32]; GROUP], packed: &mut [i16]) -> [f32; GROUP] {
    std::array::from_fn(|row| {
        let length = rows[row].iter().fold(4e-30, |sum, value| sum + value * value).sqrt();
        for (index, value) in rows[row].iter().enumerate() {
            packed[place(row, index)] = (value * (ROW_LENGTH / length)).round_ties_even() as i16;
        }
        length / ROW_LENGTH
    })
}

pub fn widen(narrow: &Block, factors: [i16; GROUP], wide: &mut [i16; GROUP * BLOCK]) {
    for (index, (wide, &narrow)) in wide.iter_mut().zip(narrow).enumerate() {
        *wide = ((i32::from(narrow) * i32::from(factors[index / 2 % GROUP]) + 64) >> 7) as i16;
    }
}

pub fn tile(left: Group, panel: [Group; 2], bias: &[f32; PANEL]) -> Tile {
    let mut tile = [*bias; GROUP];
    for (row, sums) in tile.iter_mut().enumerate() {
        for (column, sum) in sums.iter_mut().enumerate() {
            let (right, column) = (panel[column / GROUP], column % GROUP);
            let product = |index| {
                i32::from(left.values[place(row, index)])
                    * i32::from(right.values[place(column, index)])
            };
            let dot: i32 = (0..left.values.len() / GROUP).map(product).sum();
            *sum += dot as f32 * right.scales[column] * left.scales[row];
        }
    }
    tile
}
