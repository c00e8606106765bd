"""Fits src/audit/weights.json on the rows that `npm run eval -- --data DIR signals` writes.

usage: python scripts/fit-confidence.py WORK/signals.jsonl
"""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score

Row = dict[str, Any]
WEIGHTS = Path(__file__).parent.parent / "src" / "audit" / "weights.json"
FOLDS = 5

# Few signals, and only such as mean the same in any field, since the weights must carry over.
AUDIT_SIGNALS = ["entails", "coverage", "length"]
VERDICT_SIGNALS = {
    "supports": ["entails", "relevance", "coverage"],
    "refutes": ["contradicts", "mended", "relevance", "coverage", "name_missing"],
}
# How much a verdict without the claim's own evidence counts against a reading.
BLIND_WEIGHT = 1.0


def matrix(readings: list[Row], names: list[str]) -> np.ndarray:
    return np.array([[reading["signals"][name] for name in names] for reading in readings])


def weights_of(model: LogisticRegression, names: list[str]) -> dict[str, float]:
    values = zip(["bias", *names], [*model.intercept_, *model.coef_[0]])
    return {name: round(float(value), 3) for name, value in values}


def is_left_to_weights(audit: Row) -> bool:
    """The audit passed, or failed only at the test that these weights decide."""
    return audit["objection"] in (None, "The source does not say all of this.")


def fit_audit(rows: list[Row]) -> dict[str, float]:
    rows = [row for row in rows if row["out"]["signals"]]
    x = matrix([row["out"] for row in rows], AUDIT_SIGNALS)
    y = np.array([row["label"] == "supported" for row in rows])
    sets = np.array([row["set"] for row in rows])
    is_open = np.array([is_left_to_weights(row["out"]) for row in rows])
    # Each set and each side counts the same, as in the audit score.
    weight = np.array([len(y) / 4 / ((sets == name) & (y == side)).sum() for name, side in zip(sets, y)])

    def fit(chosen: np.ndarray) -> LogisticRegression:
        return LogisticRegression(C=3).fit(x[chosen], y[chosen], weight[chosen])

    fold = np.arange(len(y)) % FOLDS
    supported = np.zeros(len(y), bool)
    for held_out in range(FOLDS):
        supported[fold == held_out] = fit(is_open & (fold != held_out)).predict(x[fold == held_out])
    for name in sorted(set(sets)):
        score = balanced_accuracy_score(y[sets == name], (supported & is_open)[sets == name])
        print(f"{name}: audit score {score:.3f} on {(sets == name).sum()} rows, cross-validated")
    return weights_of(fit(is_open), AUDIT_SIGNALS)


def fit_verdict(rows: list[Row], stance: str) -> dict[str, float]:
    label = "TRUE" if stance == "supports" else "FALSE"
    cases = [
        (reading, row["label"] == label and not row["blind"], BLIND_WEIGHT if row["blind"] else 1.0)
        for row in rows
        for reading in row["out"].get("trail", {}).get("readings", [])
        if reading["stance"] == stance and reading["failed_step"] is None and reading["statement"] == row["out"]["text"]
    ]
    readings, right, weight = zip(*cases)
    names = VERDICT_SIGNALS[stance]
    return weights_of(LogisticRegression(C=3, max_iter=1000).fit(matrix(readings, names), right, weight), names)


def main() -> None:
    rows = [json.loads(line) for line in Path(sys.argv[1]).read_text().splitlines()]
    checks = [row for row in rows if "blind" in row]
    weights = {"audit": fit_audit([row for row in rows if "blind" not in row])}
    weights |= {stance: fit_verdict(checks, stance) for stance in VERDICT_SIGNALS}
    WEIGHTS.write_text(json.dumps(weights, indent=2) + "\n")


if __name__ == "__main__":
    main()
