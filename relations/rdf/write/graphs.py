"""The ontology as a property graph, for graph tools: a node for each term, and an edge for each fact."""

import csv
import io
import zipfile
from collections.abc import Iterable, Iterator
from typing import IO, NamedTuple
from xml.sax.saxutils import escape, quoteattr

from relations.rdf.text import one_line
from relations.rdf.write.contents import Entry, Fact, Quote

Quoted = Iterable[tuple[Fact, list[Quote]]]
Values = dict[str, str]

NODE_KEYS = {"label": "string", "kind": "string", "aliases": "string", "definition": "string", "url": "string"}
EDGE_KEYS = {"relation": "string", "score": "double", "status": "string"} | dict.fromkeys(
    ("page", "sentence", "source"), "string"
)


class Graph(NamedTuple):
    nodes: Iterator[tuple[str, Values]]
    edges: Iterator[tuple[str, str, Values]]


def graph_of(entries: Iterable[Entry], quoted: Quoted, base_iri: str, provenance: bool) -> Graph:
    nodes = ((each.iri(base_iri), _node(each)) for each in entries if not each.deprecated)
    edges = (
        (fact.subject.iri(base_iri), fact.object.iri(base_iri), _edge(fact, quotes, provenance))
        for fact, quotes in quoted
    )
    return Graph(nodes, edges)


def _node(entry: Entry) -> Values:
    texts = entry.label, entry.kind, " | ".join(sorted(entry.aliases)), entry.definition, entry.url
    return dict(zip(NODE_KEYS, map(one_line, texts), strict=True))


def _edge(fact: Fact, quotes: list[Quote], provenance: bool) -> Values:
    values = {"relation": fact.relation}
    if provenance:
        values |= {"score": f"{fact.score:.3f}" if fact.is_scored else "", "status": fact.status}
    for quote in quotes[:1]:
        values |= {name: one_line(getattr(quote, name)) for name in ("page", "sentence", "source")}
    return values


def write_graphml(graph: Graph, file: IO[bytes]) -> None:
    file.writelines(f"{line}\n".encode() for line in _graphml(graph))


def _graphml(graph: Graph) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    for owner, keys in ("node", NODE_KEYS), ("edge", EDGE_KEYS):
        yield from (
            f'<key id="{name}" for="{owner}" attr.name="{name}" attr.type="{it}"/>' for name, it in keys.items()
        )
    yield '<graph edgedefault="directed">'
    for iri, values in graph.nodes:
        yield f"<node id={quoteattr(iri)}>{_data(values)}</node>"
    for source, target, values in graph.edges:
        yield f"<edge source={quoteattr(source)} target={quoteattr(target)}>{_data(values)}</edge>"
    yield "</graph>"
    yield "</graphml>"


def _data(values: Values) -> str:
    return "".join(f'<data key="{name}">{escape(text)}</data>' for name, text in values.items() if text)


def write_neo4j(graph: Graph, file: IO[bytes]) -> None:
    """The two files of `neo4j-admin database import`. It would keep a spreadsheet's apostrophe, so there is none."""
    nodes = ([iri, *values.values(), f"Term;{values['kind'].title()}"] for iri, values in graph.nodes)
    edges = ([start, end, *(values.get(name, "") for name in EDGE_KEYS)] for start, end, values in graph.edges)
    properties = (f"{name}:{kind}" for name, kind in EDGE_KEYS.items() if name != "relation")
    tables = {
        "nodes.csv": (["iri:ID", *NODE_KEYS, ":LABEL"], nodes),
        "edges.csv": ([":START_ID", ":END_ID", ":TYPE", *properties], edges),
    }
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, (header, rows) in tables.items():
            with io.TextIOWrapper(archive.open(name, "w", force_zip64=True), "utf-8", newline="") as text:
                writer = csv.writer(text)
                writer.writerow(header)
                writer.writerows(rows)
