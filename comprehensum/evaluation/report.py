"""Evaluations side by side, as a table or as JSON."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, get_args

from comprehensum.evaluation.intervals import Estimate
from comprehensum.evaluation.systems import Evaluation, Metric
from comprehensum.evaluation.words import Cut
from comprehensum.render.safe import one_line

_METRICS: tuple[Metric, ...] = get_args(Metric)
_HEADS = [f"ROUGE-{metric.removeprefix('rouge')}" for metric in _METRICS]


def as_data(systems: Mapping[str, Evaluation], cut: Cut, against: str | None) -> dict[str, Any]:
    rows = []
    for name, evaluation in systems.items():
        row: dict[str, Any] = {
            "system": name,
            "clusters": len(evaluation.scores),
            "missing": evaluation.missing,
        }
        row |= {metric: asdict(getattr(evaluation, metric)) for metric in _METRICS}
        if against is not None:
            row["difference"] = {m: asdict(evaluation.minus(systems[against], m)) for m in _METRICS}
        rows.append(row)
    return {"cut": {unit: n for unit, n in asdict(cut).items() if n}, "against": against, "systems": rows}


def as_table(systems: Mapping[str, Evaluation], cut: Cut, against: str | None) -> str:
    recalls, others, differences = [], [], []
    for name, evaluation in systems.items():
        label = name + (f" ({len(evaluation.missing):,} missing)" if evaluation.missing else "")
        metrics = [getattr(evaluation, metric) for metric in _METRICS]
        recalls.append([label, *(_interval(metric.recall) for metric in metrics)])
        others.append([name, *(f"{100 * m.precision.mean:.2f} / {100 * m.f.mean:.2f}" for m in metrics)])
        if against not in (None, name):
            differences.append(
                [name, *(_interval(evaluation.minus(systems[against], m), "+") for m in _METRICS)]
            )
    clusters = len(next(iter(systems.values())).scores)
    parts = [
        f"{clusters:,} cluster{'s' * (clusters > 1)} at {cut}, in percent, with 95% intervals",
        _table("Recall", recalls),
        _table("Precision / F", others),
    ]
    return "\n\n".join([*parts, _table(f"Recall minus {against}", differences)] if differences else parts)


def _interval(estimate: Estimate, sign: str = "") -> str:
    return "{} [{}, {}]".format(*(f"{100 * value:{sign}.2f}" for value in asdict(estimate).values()))


def _table(title: str, rows: list[list[str]]) -> str:
    rows = [[one_line(name), *cells] for name, *cells in [[title, *_HEADS], *rows]]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join("  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows)
