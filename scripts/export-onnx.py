"""Writes the three models as ONNX, in f32 and int8, for the benchmark against onnxruntime-web.

Usage: python scripts/export-onnx.py FOLDER

Needs torch, transformers<5, onnx and onnxruntime. The models come from the hub.
"""

import sys
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from transformers import AutoModel, AutoModelForSequenceClassification

MODELS: dict[str, tuple[type, str]] = {
    "embedder": (AutoModel, "sentence-transformers/all-MiniLM-L6-v2"),
    "ranker": (AutoModelForSequenceClassification, "cross-encoder/ms-marco-MiniLM-L6-v2"),
    "judge": (AutoModelForSequenceClassification, "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"),
}


class FirstOutput(torch.nn.Module):
    """One unpadded input, so the peer spends nothing on a mask that it would not need."""

    def __init__(self, model: torch.nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        return self.model(input_ids=ids)[0]


def export(role: str, folder: Path) -> None:
    kind, repository = MODELS[role]
    model = kind.from_pretrained(repository, attn_implementation="eager").float()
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
    quantize_dynamic(exact, folder / f"{role}-int8.onnx", weight_type=QuantType.QInt8)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    target = Path(sys.argv[1])
    target.mkdir(parents=True, exist_ok=True)
    for name in MODELS:
        export(name, target)
