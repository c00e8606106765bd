use futures::FutureExt;
use futures::executor::block_on;

use super::*;
use crate::models::kernel::noise;

const WIDTH: usize = 192;
const LAYERS: usize = 2;

fn config() -> Config {
    Config {
        model_type: Architecture::Deberta,
        hidden_size: WIDTH,
        num_attention_heads: 3,
        num_hidden_layers: LAYERS,
        max_position_embeddings: 32,
        vocab_size: 20,
        layer_norm_eps: 1e-7,
        position_buckets: 8,
        id2label: [(0, "yes".to_owned()), (1, "no".to_owned())].into(),
    }
}

fn linear(outputs: usize, inputs: usize, seed: u64) -> Linear {
    let weights: Vec<_> = noise(outputs * inputs, seed).iter().map(|it| it / 8.0).collect();
    Linear::new(&weights, noise(outputs, seed + 100))
}

fn norm() -> LayerNorm {
    LayerNorm { gain: vec![1.0; WIDTH], bias: vec![0.0; WIDTH], epsilon: 1e-7 }
}

fn slice(share: Share) -> Slice {
    let mut slice = Slice::new(config(), share);
    let of_head = |seed| Matrix::new(&noise(16 * 64, seed), 64);
    for seed in (0..).step_by(10).take(LAYERS) {
        let positions =
            (0..3).map(|it| RelativePositions { keys: of_head(it), queries: of_head(it + 3) });
        slice.push(Layer {
            query: linear(WIDTH, WIDTH, seed),
            key: linear(WIDTH, WIDTH, seed + 1),
            value: linear(WIDTH, WIDTH, seed + 2),
            positions: positions.collect(),
            mix: linear(WIDTH, WIDTH, seed + 3),
            attention_norm: norm(),
            expand: linear(256, WIDTH, seed + 4),
            contract: linear(WIDTH, 256, seed + 5),
            output_norm: norm(),
        });
    }
    slice
}

fn logits(workers: usize) -> Vec<f32> {
    let encoder = Encoder {
        config: config(),
        embeddings: Embeddings { positions: Vec::new(), segments: Vec::new(), norm: norm() },
        words: vec![WordTable::new(&noise(20 * WIDTH, 7), WIDTH)],
        norms: vec![[norm(), norm()]; LAYERS],
        slice: slice(Share { place: 0, of: workers }),
    };
    let slices: Vec<_> = (1..workers).map(|place| slice(Share { place, of: workers })).collect();
    let others = |step: &Step| {
        let updates = slices.iter().map(|slice| slice.apply(step)).collect();
        async { Ok(updates) }.boxed_local()
    };
    let head = Head { pooler: linear(WIDTH, WIDTH, 50), classifier: linear(2, WIDTH, 51) };
    let inputs = [vec![1, 5, 9, 2, 7], vec![3, 4, 19]].map(|ids| Tokens { ids, first_segment: 2 });
    block_on(encoder.classify(&head, &inputs, &others)).unwrap().concat()
}

#[test]
fn slices_of_any_number_add_up_to_the_whole() {
    let whole = logits(1);
    assert!((whole[0] - whole[2]).abs() > 0.05, "the inputs must differ: {whole:?}");
    for workers in [2, 3] {
        let gaps = logits(workers).into_iter().zip(&whole).map(|(a, b)| (a - b).abs());
        assert!(gaps.fold(0.0, f32::max) < 0.01, "{workers} workers");
    }
}
