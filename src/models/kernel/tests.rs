use super::*;

fn noise(count: usize, seed: u64) -> Vec<f32> {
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

        let coarse = Linear::new(&right, bias.clone()).apply(&input);
        assert!(error(&coarse, &left, &right, width, &bias) < 0.006 * spread);
        let fine = input.times(&Matrix::new(&right, width));
        assert!(error(&fine, &left, &right, width, &vec![0.0; columns]) < 0.0003 * spread);
    }
}

#[test]
fn an_outlier_costs_no_precision_outside_its_block() {
    let (mut left, mut right) = (noise(128, 1), noise(128, 2));
    left[0] = 1e6;
    right[..BLOCK].fill(0.0);
    let product = Linear::new(&right, vec![0.0]).apply(&Matrix::new(&left, 128));
    assert!(error(&product, &left, &right, 128, &[0.0]) < 0.05);
}

#[test]
fn the_largest_values_do_not_overflow() {
    let full = Matrix::new(&[-3.0; 128], 128);
    assert!((full.times(&full)[0] - 9.0 * 128.0).abs() < 0.01);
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
