"""Writes what Python transformers makes of tests/fixtures/reference/inputs.jsonl, in f32.

Usage: python scripts/reference-outputs.py [FOLDER]

Needs torch<2.16 and transformers<5. The models come from FOLDER/<owner>/<repository>, or else the hub.
"""

import base64
import hashlib
import json
import sys
from collections.abc import Iterator
from pathlib import Path

import torch
from transformers import AutoModel, AutoModelForSequenceClassification, AutoTokenizer
from transformers.tokenization_utils_base import PreTrainedTokenizerBase
from transformers.utils import ModelOutput

Loaded = tuple[PreTrainedTokenizerBase, torch.nn.Module]

FIXTURES = Path(__file__).parent.parent / "tests" / "fixtures" / "reference"
LIGHT = (
    "sentence-transformers/all-MiniLM-L6-v2",
    "cross-encoder/ms-marco-MiniLM-L6-v2",
    "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
)
MULTILINGUAL = (
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1",
    "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
)


def load(kind: type, repository: str) -> Loaded:
    source = str(Path(sys.argv[1], repository)) if len(sys.argv) > 1 else repository
    return AutoTokenizer.from_pretrained(source), kind.from_pretrained(source).float().eval()


def run(loaded: Loaded, *texts: str, **cut: bool | str | int) -> tuple[str, ModelOutput]:
    """A digest of the token ids, and the model's output."""
    tokenizer, model = loaded
    # As batches of one, since a bare empty string would not count as a second text.
    tokens = tokenizer(*[[text] for text in texts], return_tensors="pt", **cut)
    ids = json.dumps(tokens["input_ids"][0].tolist(), separators=(",", ":"))
    return hashlib.sha256(ids.encode()).hexdigest()[:12], model(**tokens)


def direction(vector: torch.Tensor) -> str:
    """As int8 in base64, which moves a cosine by less than 0.0001."""
    values = (vector * 127 / vector.abs().max()).round().to(torch.int8).tolist()
    return base64.b64encode(bytes(value & 255 for value in values)).decode()


def pairs() -> Iterator[tuple[str, str]]:
    with open(FIXTURES / "inputs.jsonl", encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            for statement in row["statements"]:
                yield row["evidence"] * row.get("repeat", 1), statement


def judged(judge: Loaded, evidence: str, statement: str) -> tuple[str, list[float]]:
    """A digest of the token ids, and the odds of entailment, neutrality and contradiction."""
    labels = [judge[1].config.label2id[name] for name in ("entailment", "neutral", "contradiction")]
    ids, output = run(judge, evidence, statement, truncation="only_first", max_length=512)
    return ids, [round(p, 4) for p in output.logits[0].softmax(0)[labels].tolist()]


@torch.no_grad()
def write_large_judge() -> None:
    repository = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
    judge = load(AutoModelForSequenceClassification, repository)
    with open(FIXTURES / "large-judge.jsonl", "w", encoding="utf-8") as out:
        for evidence, statement in pairs():
            ids, odds = judged(judge, evidence, statement)
            print(json.dumps({"ids": ids, "odds": odds}, separators=(",", ":")), file=out)


@torch.no_grad()
def write_three_models(name: str, repositories: tuple[str, str, str]) -> None:
    embedder = load(AutoModel, repositories[0])
    ranker, judge = (load(AutoModelForSequenceClassification, it) for it in repositories[1:])

    with open(FIXTURES / f"{name}.jsonl", "w", encoding="utf-8") as out:
        for evidence, statement in pairs():
            text = f"{statement} {evidence}"
            embedder_ids, embedded = run(embedder, text, truncation=True, max_length=256)
            ranker_ids, ranked = run(
                ranker, statement, evidence, truncation="only_second", max_length=512
            )
            judge_ids, odds = judged(judge, evidence, statement)
            row = {
                "ids": {"embedder": embedder_ids, "ranker": ranker_ids, "judge": judge_ids},
                "logit": round(ranked.logits.item(), 4),
                "odds": odds,
                "direction": direction(embedded.last_hidden_state[0].mean(0)),
            }
            print(json.dumps(row, separators=(",", ":")), file=out)


if __name__ == "__main__":
    write_three_models("outputs", LIGHT)
    write_three_models("multilingual", MULTILINGUAL)
    write_large_judge()
