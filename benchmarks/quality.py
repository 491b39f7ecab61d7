"""Precision and recall of the default build on pages that no model trained on, by the gold's own scorer."""

import json
from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any

from benchmarks.harness import Bench
from relations.lib.batches import batches
from relations.values.vocabulary import CURATED_LANES, RELATIONS
from tests.support.processes import Workspace
from training.gold import LabelledPage, load_gold, load_scorer
from training.maxent.measures import Tally, required_facts

Row = dict[str, Any]
SMALL_WORKSPACE = 20
TARGETS = {
    "recall at 90% precision": 0.45,
    "best F1": 0.85,
    "auto-accepted precision": 0.93,
    "auto-accepted recall": 0.70,
    "kept precision": 0.45,
    "kept recall": 0.87,
}
WCL_TARGET = 0.85


def run(bench: Bench) -> None:
    dev, wcl = (load_gold(bench.shared, name) for name in ("dev", "wcl"))
    dev, wcl = dev[: bench.scaled(len(dev))], wcl[: bench.scaled(len(wcl))]
    leads = [json.loads(line) for line in bench.leads.read_text(encoding="utf-8").splitlines()]
    builds = {
        "dev alone": [dev],
        f"dev in workspaces of {SMALL_WORKSPACE}": list(batches(dev, SMALL_WORKSPACE)),
        "dev among all leads": [leads[: bench.scaled(len(leads))]],
    }
    for name, parts in builds.items():
        rows = [row for number, pages in enumerate(parts) for row in _build(bench, f"{name} {number}", pages)]
        for relation in (None, *RELATIONS):
            for figure, (value, text) in _figures(bench, dev, rows, relation).items():
                target = None if relation else TARGETS[figure]
                met = value >= target if target else None
                bench.report(f"{name}, {relation or 'all'}: {figure}", text, f"{target or ''}", met)
    value, text = _figures(bench, wcl, _build(bench, "wcl", wcl), "isa")["kept recall"]
    bench.report("WCL, isa: kept recall", text, str(WCL_TARGET), value >= WCL_TARGET)


def _build(bench: Bench, name: str, pages: Sequence[Any]) -> list[Row]:
    workspace, source, export = Workspace(bench.folder / name), bench.folder / "pages.jsonl", bench.folder / "all.jsonl"
    lines = (json.dumps({key: value for key, value in page.items() if key != "triples"}) + "\n" for page in pages)
    source.write_text("".join(lines), encoding="utf-8")
    workspace.output("build", source)
    workspace.output("export", export, "--all")
    rows = map(json.loads, export.read_bytes().splitlines())
    # The gold knows only what the text states.
    return [row for row in rows if set(row["proposers"]).isdisjoint(CURATED_LANES)]


def _figures(
    bench: Bench, pages: list[LabelledPage], rows: list[Row], relation: str | None
) -> dict[str, tuple[float, str]]:
    """Each figure as the scorer gives it, and as text with its interval."""
    scorer = load_scorer(bench.shared)
    gold = {page["title"]: [each for each in page["triples"] if relation in (None, each["relation"])] for page in pages}
    rows = [dict(row) for row in rows if row["page"] in gold and relation in (None, row["relation"])]
    scored = scorer.report(rows, gold)
    labelled: list[Any] = [SimpleNamespace(**row) for row in rows]
    required = required_facts(pages, relation)
    ranked = Tally.of(labelled, [row["score"] for row in rows], required).figures()
    ranking = scored.get("ranking", {})
    figures = {
        "recall at 90% precision": (ranking.get("recall_at_precision_0.9", 0), ranked["recall at 90%"]),
        "best F1": (ranking.get("best_f1", 0), ranked["best F1"]),
    }
    for name, key, chosen in (
        ("auto-accepted", "auto_accepted", [row for row in labelled if row.status == "auto_accepted"]),
        ("kept", "kept", [row for row in labelled if row.status != "auto_rejected"]),
    ):
        intervals = Tally.of_all(chosen, required).figures()
        figures |= {f"{name} {each}": (scored[key][each], intervals[each]) for each in ("precision", "recall")}
    return {name: (value, str(interval._replace(value=value))) for name, (value, interval) in figures.items()}
