"""Building: beside spaCy's bare parse, at the first paper's scale, and on Celery workers."""

import gzip
import json
import re
import shutil
import statistics
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import count, islice
from pathlib import Path

from benchmarks.harness import Bench, Measurement, measure, measure_program
from relations.language.parsers.spacy_model import model_folder
from tests.support.processes import Workspace, redis_server

PAPER_PAGES = 63_225
ADDED_PAGES = 100
WHOLE_ARTICLES = 300
STOCK_SPACY = """
import json, sys, time, spacy
pipeline, texts = spacy.load(sys.argv[1]), [json.loads(line)["text"] for line in open(sys.argv[2], encoding="utf-8")]
started = time.perf_counter()
for _ in pipeline.pipe(texts): pass
print(time.perf_counter() - started)
"""


def run(bench: Bench) -> None:
    leads = [json.loads(line) for line in bench.leads.read_text(encoding="utf-8").splitlines()]
    leads = leads[: bench.scaled(len(leads))]
    source = _write(bench.folder / "leads.jsonl", iter(leads))
    baseline = _beside_spacy(bench, source, len(leads))
    _whole_articles(bench)
    _with_the_export(bench)
    _on_workers(bench, source)
    _at_scale(bench, leads, baseline.seconds / len(leads))


def _beside_spacy(bench: Bench, source: Path, pages: int) -> Measurement:
    stock = measure_program([sys.executable, "-c", STOCK_SPACY, str(model_folder()), str(source)])
    parsing = float(stock.output)
    ours = measure(Workspace(bench.folder / "leads"), "build", source)
    bench.report(
        f"Stock `en_core_web_sm` parsing {pages:,} leads, one process",
        f"{parsing:.1f} s ({stock.seconds:.1f} s with its start-up)",
    )
    bench.report("The whole `build` of them", _cost(ours), "half the parse", ours.seconds <= parsing / 2)
    return ours


def _whole_articles(bench: Bench) -> None:
    with gzip.open(bench.leads.with_name("articles.jsonl.gz")) as lines:
        pages = [json.loads(line) for line in islice(lines, bench.scaled(WHOLE_ARTICLES))]
    cost = measure(Workspace(bench.folder / "whole"), "build", _write(bench.folder / "whole.jsonl", iter(pages)))
    result = f"{_cost(cost)}; {sum(len(page['text'].split()) for page in pages) / cost.seconds:,.0f} words a second"
    bench.report(f"`build` of {len(pages):,} whole articles", result, "under 2 GB", cost.megabytes < 2000)


def _with_the_export(bench: Bench) -> None:
    if bench.scale == 1:
        sources = bench.leads.with_name("information-retrieval.xml.bz2"), bench.leads
        both = measure(Workspace(bench.folder / "both"), "build", *sources, "-o", bench.folder / "it.owl")
        bench.report("`build -o` of the XML export and the leads", _cost(both), "under 2 GB", both.megabytes < 2000)


def _on_workers(bench: Bench, source: Path) -> None:
    work = "Two Celery workers against one"
    if not (bench.postgres and shutil.which("redis-server")):
        bench.report(work, "not run: needs --postgres and redis-server")
        return
    one, two = (_time_on_workers(bench, source, workers) for workers in (1, 2))
    bench.report(work, f"{one / two:.2f} times ({two:.1f} s, {one:.1f} s)", "at least 1.7 times", one / two >= 1.7)


def _time_on_workers(bench: Bench, source: Path, workers: int) -> float:
    """The workers are new, so the time includes loading their models."""
    with bench.database() as database, redis_server() as redis, ExitStack() as stack:
        team = Workspace(bench.folder / "team", DATABASE_URL=database, REDIS_URL=redis)
        team.output("status")
        for _ in range(workers):
            worker = stack.enter_context(team.running("worker", "--concurrency=1", stdout=subprocess.PIPE, text=True))
            next(line for line in worker.stdout or () if "ready" in line)
        return measure(team, "build", source).seconds


def _at_scale(bench: Bench, leads: list[dict], seconds_a_page: float) -> None:
    pages, workspace, copies = bench.scaled(PAPER_PAGES), Workspace(bench.folder / "large"), multiplied(leads)
    large = measure(workspace, "build", _write(bench.folder / "large.jsonl", islice(copies, pages)))
    ratio = large.seconds / pages / seconds_a_page
    bench.report(
        f"`build` of {pages:,} pages: the leads multiplied, with varied names",
        f"{_cost(large)}; {ratio:.2f} times the time per page",
        "within 1.3 times; under 2 GB",
        ratio <= 1.3 and large.megabytes < 2000,
    )
    added = measure(workspace, "build", _write(bench.folder / "added.jsonl", islice(copies, ADDED_PAGES)))
    bench.report(f"Adding {ADDED_PAGES} pages to it", _cost(added), "under 15 s", added.seconds < 15)
    for command, limit in (("--help", 0.5), ("status", 1.5)):
        seconds = statistics.median(measure(workspace, command).seconds for _ in range(5))
        bench.report(f"`{command}` there, median of 5", f"{seconds:.2f} s", f"under {limit} s", seconds < limit)


def multiplied(leads: list[dict]) -> Iterator[dict]:
    """The leads, then endless copies in which each page's topic and other proper names have a new ending.

    So names grow with the collection, as in a real one, while common nouns are shared and become hubs.
    """
    yield from leads
    common = {word for lead in leads for word in re.findall(r"\b[a-z]+\b", lead["text"])}
    for number in count(1):
        ending = "".join("bdfgklmnpr"[int(digit)] + "a" for digit in str(number))
        for lead in leads:
            topic = re.match(r"\W*(\w*)", lead["title"])[1]

            def vary(found: re.Match, topic: str = topic, ending: str = ending) -> str:
                word = found[0]
                is_name = word.lower() == topic.lower() or (word[0].isupper() and word.lower() not in common)
                return word + ending if is_name else word

            title, text = (re.sub(r"\w+", vary, lead[field]) for field in ("title", "text"))
            yield {**lead, "title": title, "text": text}


def _write(path: Path, pages: Iterator[dict]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(page) + "\n" for page in pages)
    return path


def _cost(measurement: Measurement) -> str:
    return f"{measurement.seconds:.1f} s, {measurement.megabytes:,.0f} MB"
