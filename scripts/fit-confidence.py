"""Fits one judge's weights in src/verdict/weights.json, on the rows that the evaluation `signals` writes.

usage: python scripts/fit-confidence.py WORK/signals-JUDGE.jsonl
"""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score

Row = dict[str, Any]
WEIGHTS = Path(__file__).parent.parent / "src" / "verdict" / "weights.json"
FOLDS = 5

# Few signals, and only such as mean the same in any field, since the weights must carry over.
AUDIT_SIGNALS = ["entails", "coverage", "length"]
# A strong penalty, for the same reason.
VERDICT_C = 0.1


def matrix(readings: list[Row], names: list[str]) -> np.ndarray:
    signals = [it["signals"] | {"length": np.log1p(it["signals"]["terms"])} for it in readings]
    return np.array([[one[name] for name in names] for one in signals])


def weights_of(model: LogisticRegression, names: list[str]) -> dict[str, float]:
    values = zip(["bias", *names], [*model.intercept_, *model.coef_[0]])
    return {name: round(float(value), 3) for name, value in values}


def is_left_to_weights(audit: Row) -> bool:
    """No rule objected, so the judge's signals decided."""
    return audit["citations"][0]["decided_by"] == "judge"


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


def opposition(exhibit: Row, others: list[Row]) -> float:
    """As `rate` in src/verdict/decide.rs has it, for sources that are not on the open web."""

    def is_aside(other: Row) -> bool:
        is_same_work = other["witnesses"][0]["origin"] == exhibit["witnesses"][0]["origin"]
        return is_same_work and not other["judge"]["is_closest"] and not other.get("clash")

    against = "entails" if exhibit["stance"] == "refutes" else "contradicts"
    return max([0, *(it["judge"][against] for it in others if not is_aside(it))])


def fit_verdicts(rows: list[Row]) -> dict[str, dict[str, float]]:
    """One model for both verdicts, since there are too few wrong ones to fit two."""
    x, right, blind = [], [], []
    for row in rows:
        case = row["out"].get("trail", {}).get("case") or {"exhibits": []}
        exhibits = [it for it in case["exhibits"] if it.get("part") is None]
        for exhibit in exhibits:
            signals, refutes = exhibit["judge"], exhibit["stance"] == "refutes"
            agreement = signals["contradicts" if refutes else "entails"]
            is_vetoed = any(it["outcome"] == "fail" for it in exhibit["observations"])
            if agreement > 0 and signals["is_closest"] and not is_vetoed:
                opposed = opposition(exhibit, [it for it in exhibits if it is not exhibit])
                x.append([refutes, agreement, signals["relevance"], opposed])
                right.append(refutes == (row["label"] == "FALSE") and row["label"] != "UNCERTAIN" and not row["blind"])
                blind.append(row["blind"])
    x, right, blind = np.array(x), np.array(right), np.array(blind, bool)
    ranking = LogisticRegression(C=VERDICT_C, max_iter=1000).fit(x, right)
    # The blind rows set the order. The others say how often each score is right.
    scores = ranking.decision_function(x[~blind]).reshape(-1, 1)
    calibration = LogisticRegression(C=100).fit(scores, right[~blind])
    slope = calibration.coef_[0][0]
    bias = slope * ranking.intercept_[0] + calibration.intercept_[0]
    refutes, agreement, relevance, opposed = slope * ranking.coef_[0]
    shared = {"relevance": relevance, "opposition": opposed}
    sides = {
        "supports": {"bias": bias, "entails": agreement, **shared},
        "refutes": {"bias": bias + refutes, "contradicts": agreement, **shared},
    }
    return {side: {name: round(float(value), 3) for name, value in weights.items()} for side, weights in sides.items()}


def main() -> None:
    rows = [json.loads(line) for line in Path(sys.argv[1]).read_text().splitlines()]
    checks = [row for row in rows if "blind" in row]
    weights = {"audit": fit_audit([row for row in rows if "blind" not in row])}
    weights |= fit_verdicts(checks)
    judge = next(row["out"]["signals"]["judge"] for row in rows if row["out"].get("signals"))
    WEIGHTS.write_text(json.dumps(json.loads(WEIGHTS.read_text()) | {judge: weights}, indent=2) + "\n")


if __name__ == "__main__":
    main()
