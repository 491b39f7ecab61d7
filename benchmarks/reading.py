"""Whole articles, a team's own documents and hard sentences, none of which any model has trained on."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from benchmarks.harness import Bench
from tests.support.processes import Workspace
from training.gold import load_gold, load_scorer

MOST_FOOLED, LEAST_PROPOSED = 1 / 11, 0.9


def run(bench: Bench) -> None:
    _articles(bench)
    _documents(bench)
    _hard_sentences(bench)


def _articles(bench: Bench) -> None:
    pages = load_gold(bench.shared, "dev-articles")
    pages, source = pages[: bench.scaled(len(pages))], bench.folder / "articles.jsonl"
    source.write_text("".join(json.dumps(page) + "\n" for page in pages))
    rows = _rows(_export(bench, "articles", source, "--whole"))
    _report(bench, "Whole articles", rows, {page["title"]: page["triples"] for page in pages}, 0.9, 0.55)


def _documents(bench: Bench) -> None:
    folder = bench.shared / "documents"
    labels = _rows(folder / "labels.jsonl")
    gold = {str(folder / each["path"]): each["triples"] for each in labels[: bench.scaled(len(labels))]}
    rows = [row | {"page": row["source"]} for row in _rows(_export(bench, "documents", *gold))]
    _report(bench, "READMEs and HTML pages", rows, gold, 0.88, 0.4)


def _hard_sentences(bench: Bench) -> None:
    cases, checker = (bench.shared / "questions" / name for name in ("hard-sentences.jsonl", "hard_sentences.py"))
    found = json.loads(subprocess.check_output([sys.executable, checker, cases, _export(bench, "hard", cases)]))
    fooled, proposed = len(found["auto_accepted"]), found["true"] - len(found["not_proposed"])
    is_careful, is_thorough = fooled <= MOST_FOOLED * found["false"], proposed >= LEAST_PROPOSED * found["true"]
    bench.report("Hard sentences: false claims accepted", f"{fooled} of {found['false']}", "1 in 11", is_careful)
    bench.report("Hard sentences: true claims proposed", f"{proposed} of {found['true']}", "90%", is_thorough)


def _export(bench: Bench, name: str, *arguments: object) -> Path:
    (workspace := Workspace(bench.folder / name)).output("build", *arguments)
    workspace.output("export", export := bench.folder / f"{name}-all.jsonl", "--all")
    return export


def _rows(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def _report(bench: Bench, name: str, rows: list[dict], gold: dict, precision: float, recall: float) -> None:
    scored = load_scorer(bench.shared).report([row for row in rows if row["page"] in gold], gold)
    for figure, target in ("precision", precision), ("recall", recall):
        value = scored["auto_accepted"][figure]
        bench.report(f"{name}: auto-accepted {figure}", f"{value:.3f}", f"{target}", value >= target)
    queued = sum(row["status"] == "queued" and row["page"] in gold for row in rows) / len(gold)
    bench.report(f"{name}: queued for each; recall with those", f"{queued:.1f}; {scored['kept']['recall']:.3f}")
