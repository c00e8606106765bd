"""Writes the English models as ONNX, in f32 and int8, for the benchmark against onnxruntime-web.

Usage: python scripts/export-onnx.py FOLDER

`npm run bench` runs it when the files are missing. The models come from the hub.
"""

import sys
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from transformers import AutoModel, AutoModelForSequenceClassification

MODELS: dict[str, tuple[type, str]] = {
    "embedder": (AutoModel, "sentence-transformers/all-MiniLM-L6-v2"),
    "ranker": (AutoModelForSequenceClassification, "cross-encoder/ms-marco-MiniLM-L6-v2"),
    "judge": (AutoModelForSequenceClassification, "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"),
    "large_judge": (
        AutoModelForSequenceClassification,
        "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli",
    ),
}
# The large judge would not fit in wasm's 4 GB with all its words. A look-up costs the same in any table.
WORDS = 8192


class FirstOutput(torch.nn.Module):
    """One unpadded input, so the peer spends nothing on a mask that it would not need."""

    def __init__(self, model: torch.nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        return self.model(input_ids=ids % WORDS)[0]


def export(role: str, folder: Path) -> None:
    kind, repository = MODELS[role]
    model = kind.from_pretrained(repository, attn_implementation="eager").float()
    model.resize_token_embeddings(WORDS)
    exact = folder / f"{role}-f32.onnx"
    torch.onnx.export(
        FirstOutput(model).eval(),
        (torch.arange(1000, 1016).unsqueeze(0),),
        exact,
        input_names=["ids"],
        output_names=["output"],
        dynamic_axes={"ids": {1: "tokens"}},
        opset_version=17,
        dynamo=False,
    )
    coarse = folder / f"{role}-int8.onnx"
    quantize_dynamic(exact, coarse, weight_type=QuantType.QInt8)
    # With the weights in a file of their own, the peer holds one copy fewer while it loads.
    for path in (exact, coarse):
        weights = path.with_suffix(".data")
        weights.unlink(missing_ok=True)
        onnx.save(onnx.load(path), path, save_as_external_data=True, location=weights.name)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    target = Path(sys.argv[1])
    target.mkdir(parents=True, exist_ok=True)
    for name in MODELS:
        export(name, target)
