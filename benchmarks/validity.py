"""Builds the leads, and has the OWL API, HermiT and ROBOT's error checks judge the export."""

from pathlib import Path

from rdflib import OWL, Graph

from benchmarks.harness import Bench
from tests.export.judges import check_owl, equivalences, is_consistent, robot_errors


def run(bench: Bench) -> None:
    lines = bench.leads.read_bytes().splitlines(keepends=True)
    leads = bench.folder / "leads.jsonl"
    leads.write_bytes(b"".join(lines[: bench.scaled(len(lines))]))
    bench.workspace.output("build", leads)
    for path in (bench.folder / "it.owl", bench.folder / "it.ttl"):
        bench.workspace.output("export", path)
        checked = check_owl(bench.shared, path)
        summary = (checked.stdout or checked.stderr).strip().splitlines()[-1]
        bench.report(f"`check-owl` on the leads' `{path.suffix}` export", summary, "no fault", not checked.returncode)
    graph = Graph().parse(bench.folder / "it.owl", format="xml")
    errors = robot_errors(graph)
    bench.report("ROBOT's error checks on metadata and labels, rewritten", f"{len(errors)} errors", "none", not errors)
    consistent = is_consistent(bench.folder / "it.owl")
    bench.report("HermiT on the whole export", "consistent" if consistent else "inconsistent", "consistent", consistent)
    widened = _widen_value_restrictions(graph, bench.folder / "widened.owl")
    found = equivalences(bench.folder / "widened.owl")
    work = f"HermiT's classification, with the {widened} `R value b` read as `R some Thing`"
    bench.report(work, f"{len(found)} equivalences", "none", not found)


def _widen_value_restrictions(graph: Graph, path: Path) -> int:
    """With even one of them, HermiT rebuilds every individual for every class that it tests.

    No axiom has a restriction on its left side, so widening one cannot change the hierarchy of named classes.
    """
    restrictions = list(graph.subjects(OWL.hasValue))
    graph.remove((None, OWL.hasValue, None))
    for restriction in restrictions:
        graph.add((restriction, OWL.someValuesFrom, OWL.Thing))
    graph.serialize(path, format="xml")
    return len(restrictions)
