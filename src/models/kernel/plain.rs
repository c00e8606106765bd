//! The arithmetic of `simd.rs`, one number at a time, for native tests.

use super::{BLOCK, GROUP, Group, PANEL, Tile};

fn place(row: usize, index: usize) -> usize {
    (index / 2 * GROUP + row) * 2 + index % 2
}

pub fn pack(block: [&[f32]; GROUP], largest: f32, packed: &mut [i16]) -> [f32; GROUP] {
    std::array::from_fn(|row| {
        let peak = block[row].iter().fold(1e-30, |peak, value| value.abs().max(peak));
        for (index, value) in block[row].iter().enumerate() {
            packed[place(row, index)] = (value * (largest / peak)).round_ties_even() as i16;
        }
        peak / largest
    })
}

pub fn widen(narrow: &[i8], wide: &mut [i16]) {
    wide.iter_mut().zip(narrow).for_each(|(wide, &narrow)| *wide = narrow.into());
}

pub fn tile(left: Group, panel: [Group; 2], bias: &[f32; PANEL]) -> Tile {
    let width = left.values.len() / GROUP;
    let mut tile = [*bias; GROUP];
    for (row, sums) in tile.iter_mut().enumerate() {
        for (column, sum) in sums.iter_mut().enumerate() {
            let (right, column) = (panel[column / GROUP], column % GROUP);
            for block in 0..width.div_ceil(BLOCK) {
                let product = |index| {
                    i32::from(left.values[place(row, index)])
                        * i32::from(right.values[place(column, index)])
                };
                let dot: i32 = (block * BLOCK..width.min((block + 1) * BLOCK)).map(product).sum();
                *sum += dot as f32
                    * right.scales[block * GROUP + column]
                    * left.scales[block * GROUP + row];
            }
        }
    }
    tile
}
