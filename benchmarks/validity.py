"""Builds the leads, and has the OWL API, HermiT and ROBOT's error checks judge the export."""

from rdflib import Graph

from benchmarks.harness import Bench
from tests.support.owl_judges import check_owl, equivalences, is_consistent, robot_errors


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
    found = equivalences(bench.folder / "it.owl")
    bench.report("HermiT's classification of it", f"{len(found)} equivalences", "none", not found)
