"""Questions, SPARQL, both APIs and graph exports: on 175 real leads, and at the first paper's number of candidates."""

import json
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import requests

import ontology_builder
from benchmarks.annotator import PASSWORD
from benchmarks.harness import Bench, measure, measure_program
from benchmarks.large_workspace import NOUNS
from benchmarks.pages import LIMIT, REPEATS, Reader, prepare
from relations.lib.bulk import insert_rows
from relations.models import Status, Term, Triple
from tests.support.pages import write_pages
from tests.support.processes import Workspace

EXTRACTED = 1000  # leads


def run(bench: Bench) -> None:
    leads = [json.loads(line) for line in bench.leads.read_text().splitlines()]
    _time_extraction(bench, leads[: bench.scaled(EXTRACTED)])
    titles = (bench.shared / "questions" / "database-titles.txt").read_text().splitlines()
    small = Workspace(bench.folder / "small")
    small.output("build", write_pages(bench.folder / "small.jsonl", [it for it in leads if it["title"] in titles]))
    small.output("adduser", "admin", "--admin", "--password-stdin", stdin=PASSWORD)
    _time_workspace(bench, "Small", small, "software", "database management system", "replication")
    prepare(bench.scale)
    _add_tree()
    _time_workspace(bench, "Large", bench.workspace, "any thing", "any server", "type0 server")


def _add_tree() -> None:
    """The made-up classes go under ten, and those under one, so that the widest question has most terms for answers."""
    classes = list(Term.objects.filter(label__regex=r"^type\d").values_list("pk", "label"))
    top = {name: Term.objects.create(label=f"any {name}", slug=f"any_{name}").pk for name in (*NOUNS, "thing")}
    links = [(pk, top[label.split()[-1]]) for pk, label in classes] + [(top[noun], top["thing"]) for noun in NOUNS]
    rows = ((child, "isa", parent, 0.5, Status.ACCEPTED.value, "import", "made up") for child, parent in links)
    insert_rows(Triple, ("subject", "relation", "object", "lottery", "status", "decider", "known_from"), rows)


def _time_extraction(bench: Bench, leads: list[dict]) -> None:
    first = measure_program([sys.executable, "-c", "import ontology_builder as ob; ob.extract('Zed is an editor.')"])
    bench.report("`extract`: a new process to its first facts", f"{first.seconds:.1f} s, {first.megabytes:.0f} MB")
    texts = [(page["text"], page["title"]) for page in leads]
    each = [_seconds(ontology_builder.extract, *text) for text in texts[:101]][1:]
    bench.report("`extract` of a lead after that, median of 100", f"{statistics.median(each or [0]) * 1000:.0f} ms")
    bench.report(f"`extract_many` of {len(texts):,} leads", f"{_seconds(ontology_builder.extract_many, texts):.1f} s")


def _time_workspace(bench: Bench, size: str, workspace: Workspace, widest: str, kind: str, term: str) -> None:
    def report(work: str, call: Callable[[], object], limit: int = 0) -> None:
        took = statistics.median(_seconds(call) for _ in range(REPEATS)) * 1000
        bench.report(
            f"{size}: {work}", f"{took:.0f} ms", f"under {limit} ms" * bool(limit), took < limit if limit else None
        )

    query = f"SELECT ?it {{ ?it a/rdfs:subClassOf* :{kind.replace(' ', '_')} ; ob:provides ?what }} LIMIT 1000"
    for when in "first", "next":
        took = measure(workspace, "query", query)
        bench.report(f"{size}: `query`, the {when} time", f"{took.seconds:.1f} s, {took.megabytes:.0f} MB")
    for name in "graph.graphml", "graph.zip":
        bench.report(f"{size}: `export {name}`", f"{measure(workspace, 'export', bench.folder / name).seconds:.1f} s")
    with ontology_builder.Workspace(workspace.home) as opened:
        bench.report(f"{size}: `Workspace.triples`, all accepted", f"{_seconds(opened.triples, 'ontology'):.1f} s")
    session = requests.Session()
    session.headers["Authorization"] = f"Bearer {workspace.output('token', 'add', 'admin', 'timing').strip()}"
    with workspace.serving() as server:

        def api(path: str, body: dict | None = None, **query: object) -> Any:
            response = session.request("POST" if body is not None else "GET", f"{server}/api/{path}", query, json=body)
            response.raise_for_status()
            return response.json()

        reader = Reader(server, "admin")
        for question in (
            f"kind={kind}&relation=provides&term={term}",
            f"kind={kind}",
            f"kind={kind}&relation=provides",
            f"kind={widest}&relation=provides&term={term}",
            f"kind={widest}",
            f"kind={widest}&relation=provides",
        ):
            report(
                f"Ask, `{question}`", lambda it=question: reader.milliseconds(f"/ask/?{it.replace(' ', '+')}"), LIMIT
            )
        api("sparql", query=query)
        report("the SPARQL endpoint, once indexed", lambda: api("sparql", query=query))
        report("`GET /terms`, 1,000", lambda: api("terms", limit=1000))
        report("`GET /triples`, 1,000 queued", lambda: api("triples", status="queued", limit=1000))
        report("`POST /cards`", lambda: api("cards", {}))
        queued = [
            {"triple": it["id"], "verdict": "accept"} for it in api("triples", status="queued", limit=1000)["items"]
        ]
        report("`POST /opinions`, 1,000", lambda: api("opinions", {"system": "timing", "opinions": queued}))
        time.sleep(20 * bench.scale)  # for their job
        report("`POST /verdicts`, one", lambda: api("verdicts", {"verdicts": _next_queued(api, 1)}))
        report("`POST /verdicts`, 100", lambda: api("verdicts", {"verdicts": _next_queued(api, 100)}))


def _next_queued(api: Callable[..., Any], count: int) -> list[dict]:
    return [
        {"triple": each["id"], "verdict": "accept"} for each in api("triples", status="queued", limit=count)["items"]
    ]


def _seconds(call: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    call(*arguments)
    return time.perf_counter() - started
