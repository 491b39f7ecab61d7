"""Tables and plots of an evaluation."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from matplotlib.figure import Figure

from classifiers.statistics.calibration import Floats, accuracy_by_coverage, calibration, coverage_at_accuracy
from relations.lib.replacing import replacing

Judged = Mapping[str, tuple[Floats, Floats]]  # by name: scores, and labels of 1 and 0
PAPERS_ANNOTATORS = 0.8089  # how often the first paper's people agreed


@dataclass(frozen=True)
class Table:
    title: str
    note: str
    rows: Sequence[Mapping[str, object]]

    def __str__(self) -> str:
        lines = [list(self.rows[0]), ["---"] * len(self.rows[0]), *(map(_cell, row.values()) for row in self.rows)]
        return f"## {self.title}\n\n{self.note}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines)


@dataclass(frozen=True)
class Report:
    tables: list[Table]
    plots: dict[str, bytes]  # PNG files by name

    def __str__(self) -> str:
        return "\n".join(map(str, self.tables))

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in {"tables.md": str(self).encode(), **self.plots}.items():
            with replacing(folder / name) as file:
                file.write(content)


def _cell(value: object) -> str:
    return f"{value:.3f}" if isinstance(value, float) else f"{value:,}" if isinstance(value, int) else str(value)


def confidence_table(judged: Judged, note: str) -> Table:
    rows = [
        {
            "": name,
            "candidates": len(labels),
            "right": float(labels.mean()),
            "accuracy": float(((scores >= 0.5) == labels).mean()),
            "coverage at 81% accuracy": coverage_at_accuracy(scores, labels, PAPERS_ANNOTATORS),
            "coverage at 95% accuracy": coverage_at_accuracy(scores, labels, 0.95),
            "calibration error": calibration(scores, labels).expected_error,
            "Brier score": float(((scores - labels) ** 2).mean()),
        }
        for name, (scores, labels) in judged.items()
    ]
    return Table("Accuracy, coverage and calibration", note, rows)


def confidence_plots(judged: Judged) -> dict[str, bytes]:
    coverage = {name: accuracy_by_coverage(*pair) for name, pair in judged.items()}
    reliability = {name: calibration(*pair)[:2] for name, pair in judged.items()}
    return {
        "accuracy-coverage.png": plot(coverage, "Coverage, the most confident first", "Accuracy"),
        "calibration.png": plot(reliability, "Mean score", "Share that is right", diagonal=True),
    }


def plot(lines: Mapping[str, tuple[Floats, Floats]], x_label: str, y_label: str, diagonal: bool = False) -> bytes:
    figure = Figure(figsize=(6.4, 4.2), layout="constrained")
    axes = figure.subplots()
    if diagonal:
        axes.plot((0, 1), (0, 1), ":", color="grey")
    for name, (x, y) in lines.items():
        axes.plot(x, y, label=name, marker="o" if diagonal else "", markersize=4)
    axes.set(xlabel=x_label, ylabel=y_label, xlim=(0, 1))
    axes.grid(alpha=0.3)
    axes.legend()
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=110)
    return picture.getvalue()
