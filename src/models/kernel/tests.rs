use super::*;

pub fn noise(count: usize, seed: u64) -> Vec<f32> {
    let draw = |index: usize| xxhash_rust::xxh3::xxh3_64_with_seed(&index.to_le_bytes(), seed);
    (0..count).map(|index| (draw(index) % 2001) as f32 / 1000.0 - 1.0).collect()
}

/// The largest difference from the plain f32 product.
fn error(product: &[f32], left: &[f32], right: &[f32], width: usize, bias: &[f32]) -> f32 {
    assert_eq!(product.len(), left.len() / width * padded(bias.len()));
    let mut worst = 0.0_f32;
    for (left, sums) in left.chunks(width).zip(product.chunks(padded(bias.len()))) {
        for ((right, sum), bias) in right.chunks(width).zip(sums).zip(bias) {
            assert!(sum.is_finite());
            let exact: f32 = left.iter().zip(right).map(|(a, b)| a * b).sum();
            worst = worst.max((exact + bias - sum).abs());
        }
    }
    worst
}

#[test]
fn products_of_every_shape_match_f32() {
    for (rows, columns, width) in [(1, 1, 8), (3, 3, 32), (5, 17, 72), (8, 16, 384), (70, 9, 3072)]
    {
        let (left, right) = (noise(rows * width, 1), noise(columns * width, 2));
        let (input, bias) = (Matrix::new(&left, width), noise(columns, 3));
        let spread = (width as f32).sqrt();

        if width % BLOCK == 0 {
            let coarse = Linear::new(&right, bias.clone()).whole().apply(&input);
            assert!(error(&coarse, &left, &right, width, &bias) < 0.006 * spread);
        }
        let fine = input.times(&Matrix::new(&right, width));
        assert!(error(&fine, &left, &right, width, &vec![0.0; columns]) < 0.002 * spread);
    }
}

#[test]
fn a_large_weight_costs_little_precision_outside_its_block() {
    let (mut left, mut right) = (noise(128, 1), noise(128, 2));
    right[0] = 30.0;
    left[..BLOCK].fill(0.0);
    let product = Linear::new(&right, vec![0.0]).whole().apply(&Matrix::new(&left, 128));
    assert!(error(&product, &left, &right, 128, &[0.0]) < 0.05);
}

#[test]
fn rows_that_point_the_same_way_do_not_overflow() {
    for width in [64, 4096] {
        let (row, exact) = (vec![-3.0; width], 9.0 * width as f32);
        let (matrix, linear) = (Matrix::new(&row, width), Linear::new(&row, vec![0.0]));
        for product in [matrix.times(&matrix), linear.whole().apply(&matrix)] {
            assert!((product[0] / exact - 1.0).abs() < 0.002);
        }
    }
}

#[test]
fn a_band_equals_that_part_of_the_whole_product() {
    let (left, right) = (Matrix::new(&noise(10 * 64, 1), 64), Matrix::new(&noise(40 * 64, 2), 64));
    let (whole, mut band) = (left.times(&right), vec![0.0; 10 * 40]);
    left.times_band(&right, |rows| rows.start + 11..rows.end + 13, &mut band, 40);
    for row in 0..10 {
        let needed = row * 40 + row + 11..row * 40 + row + 14;
        assert_eq!(band[needed.clone()], whole[needed]);
        assert_eq!(band[row * 40], 0.0);
    }
}

#[test]
fn the_polynomials_match_a_librarys_exact_curves() {
    use rten_simd::{SimdOp, SimdUnaryOp};
    let inputs: Vec<_> = (-900..=900).map(|it| it as f32 / 100.0).collect();
    let gap =
        |a: &[f32], b: &[f32]| a.iter().zip(b).fold(0.0, |most, (a, b)| (a - b).abs().max(most));

    let (mut ours, mut exact) = (inputs.clone(), inputs.clone());
    gelu(&mut ours);
    rten_vecmath::Gelu {}.map_mut(&mut exact);
    assert!(gap(&ours, &exact) < 1.2e-4);

    let mut exact = vec![3.0, -200.0, 4.5, 0.25, 2.0];
    let mut ours = [&exact[..], &[99.0; 3]].concat();
    softmax(&mut ours, 5);
    rten_vecmath::Softmax::new_mut(&mut exact).dispatch();
    exact.resize(8, 0.0);
    assert!(gap(&ours, &exact) < 1e-5);
}
