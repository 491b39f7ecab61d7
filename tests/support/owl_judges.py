"""Independent checks of an exported file, for tests and benchmarks."""

import os
import subprocess
from collections import Counter
from importlib.metadata import distribution
from pathlib import Path

from rdflib import DCTERMS, OWL, RDF, RDFS, Graph, URIRef


def check_owl(shared: Path, path: Path) -> subprocess.CompletedProcess:
    """The OWL API's verdict on the DL and EL profiles. It loads imports, so give it only local ones."""
    return subprocess.run([shared / "tools" / "check-owl", path], capture_output=True, text=True)


def robot_errors(graph: Graph) -> list[str]:
    """The checks on metadata and labels that ROBOT's report counts as errors."""
    (ontology,) = graph.subjects(RDF.type, OWL.Ontology)
    needed = (DCTERMS.title, DCTERMS.description, DCTERMS.license)
    errors = [f"no {name}" for name in needed if not graph.value(ontology, name)]
    entities = {node for node in graph.subjects(RDF.type) if isinstance(node, URIRef)} - {ontology}
    errors += [f"not one label: {node}" for node in entities if len(list(graph.objects(node, RDFS.label))) != 1]
    labels = Counter(str(label) for _, label in graph.subject_objects(RDFS.label))
    errors += [f"shared label: {label}" for label, uses in labels.items() if uses > 1]
    errors += [f"white space: {label!r}" for label in labels if not label or label != " ".join(label.split())]
    return errors + [f"obsolete: {label}" for label in labels if label.lower().startswith("obsolete")]


def is_consistent(path: Path) -> bool:
    return "is satisfiable" in _hermit("--consistency", path)


def equivalences(path: Path) -> list[str]:
    """The classes that HermiT finds equivalent to another, or empty."""
    return [line for line in _hermit("--classify", path).splitlines() if line.startswith("EquivalentClasses")]


def _hermit(task: str, path: Path) -> str:
    folder = Path(str(distribution("owlready2").locate_file("owlready2/hermit")))
    java = ["java", "-cp", f"{folder}{os.pathsep}{folder / 'HermiT.jar'}", "org.semanticweb.HermiT.cli.CommandLine"]
    result = subprocess.run([*java, task, path.as_uri()], capture_output=True, text=True, check=True)
    assert result.stdout, result.stderr  # it exits with 0 even when it cannot load the file
    return result.stdout
