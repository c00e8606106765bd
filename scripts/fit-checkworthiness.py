"""Fits the check-worthiness weights, src/claims/worth-weights.tsv.

    python scripts/fit-checkworthiness.py CLAIMBUSTER.jsonl

Rows are {id, text, label}, from ClaimBuster (Arslan et al. 2020; its licence is believed to be
CC BY 4.0, unconfirmed). Rows whose id divides by 5 are held out, and nothing here reads them.
It needs scikit-learn, and cargo on the PATH.
"""

import json
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.model_selection import cross_val_predict

ROOT = Path(__file__).resolve().parent.parent
# A smaller scale restrains a family more.
SCALES = {"count": 1.0, "pair": 0.4, "both": 0.25, "word": 1.0, "words": 0.6, "bias": 10.0}
INVERSE_PENALTY = 0.15
FEWEST_ROWS = 3
MOST_WEIGHTS = 6500


def features(texts: Iterable[str]) -> list[list[str]]:
    lines = "".join(" ".join(text.split()) + "\n" for text in texts)
    command = ["cargo", "run", "--quiet", "--example", "checkworthiness-features"]
    printed = subprocess.check_output(command, cwd=ROOT, input=lines, encoding="utf-8")
    return [line.split("\t") for line in printed.split("\n")[:-1]]


def classifier() -> LogisticRegression:
    return LogisticRegression(C=INVERSE_PENALTY, fit_intercept=False, solver="liblinear")


def main(path: str) -> None:
    with open(path, encoding="utf-8") as file:
        rows = [row for row in map(json.loads, file) if int(row["id"]) % 5 != 0]
    labels = np.array([row["label"] == "checkworthy" for row in rows])
    vectorizer = CountVectorizer(analyzer=list, min_df=FEWEST_ROWS)
    present = vectorizer.fit_transform(features(row["text"] for row in rows))
    names = vectorizer.get_feature_names_out()
    scales = np.array([SCALES[name.split(" ")[0]] for name in names])
    table = present.multiply(scales).tocsr()

    odds = cross_val_predict(classifier(), table, labels, cv=5, method="decision_function")
    threshold = max(np.arange(-1.5, 0.5, 0.05), key=lambda at: f1_score(labels, odds > at))
    print(f"{len(rows)} rows, cross-validated F1 {f1_score(labels, odds > threshold):.3f}")

    strength = np.abs(classifier().fit(table, labels).coef_[0] * scales)
    kept = np.sort(np.argsort(-strength, kind="stable")[:MOST_WEIGHTS])
    fitted = classifier().fit(table[:, kept], labels).coef_[0] * scales[kept]
    weights = dict(zip(names[kept], fitted))
    weights["bias"] -= threshold
    lines = "".join(f"{name}\t{weight:.2f}\n" for name, weight in weights.items())
    (ROOT / "src/claims/worth-weights.tsv").write_text(lines, encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
