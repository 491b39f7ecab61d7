"""Streams blocks of statements into an RDF syntax, in the order given and each on lines of its own."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO, cast

from pyoxigraph import NamedNode, RdfFormat, Triple, serialize

from relations.rdf.metadata import Metadata
from relations.rdf.vocabulary import BUILT_IN, OWL, RDF
from relations.rdf.write.statements import Block

SYNTAXES = {
    ".owl": RdfFormat.RDF_XML,
    ".rdf": RdfFormat.RDF_XML,
    ".ttl": RdfFormat.TURTLE,
    ".nt": RdfFormat.N_TRIPLES,
    ".jsonld": RdfFormat.JSON_LD,
}


def write_rdf(blocks: Iterable[Block], file: IO[bytes], suffix: str, metadata: Metadata) -> None:
    syntax, prefixes = SYNTAXES[suffix], metadata.prefixes
    if syntax == RdfFormat.TURTLE:
        _write_turtle(blocks, file, prefixes)
    elif syntax == RdfFormat.JSON_LD:
        _write_json_ld(blocks, file)
    else:
        safe = _redeclaring_individuals(blocks) if syntax == RdfFormat.RDF_XML else blocks
        serialize(chain.from_iterable(safe), file, syntax, prefixes=prefixes)


def _redeclaring_individuals(blocks: Iterable[Block]) -> Iterator[Block]:
    # An element is named after the type that opens it, and a class such as <https://example.org/386> has no XML name.
    open_subject = None
    for block in blocks:
        subject, predicate, kind = block[0]
        is_membership = predicate == RDF.type and isinstance(kind, NamedNode) and not kind.value.startswith(BUILT_IN)
        if is_membership and subject != open_subject:
            yield [Triple(block[0].subject, RDF.type, OWL.NamedIndividual)]
        yield block
        open_subject = block[-1].subject


def _write_turtle(blocks: Iterable[Block], file: IO[bytes], prefixes: dict[str, str]) -> None:
    # Written in one go, a subject's facts would share lines, and a new one would change its neighbour's.
    for number, block in enumerate(blocks):
        text = cast(bytes, serialize(block, format=RdfFormat.TURTLE, prefixes=prefixes))
        file.write(b"\n" + text.split(b"\n", len(prefixes))[-1] if number else text)


def _write_json_ld(blocks: Iterable[Block], file: IO[bytes]) -> None:
    # Written in one go, the whole array would be one line. Leading commas let a last block be added on its own.
    for number, block in enumerate(blocks):
        nodes = cast(bytes, serialize(block, format=RdfFormat.JSON_LD))[1:-1]
        file.write((b"," if number else b"[") + nodes + b"\n")
    file.write(b"]\n")
