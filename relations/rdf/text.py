"""Makes users' text fit for RDF."""

import re
from urllib.parse import quote

from pyoxigraph import NamedNode

# XML cannot hold most of these, even escaped. They go from every format, so that all formats hold the same graph.
CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")


def one_line(text: str) -> str:
    return " ".join((text if text.isprintable() else CONTROLS.sub(" ", text)).split())


def named_node(iri: str) -> NamedNode | None:
    """None unless `iri` is an absolute IRI."""
    try:
        return NamedNode(iri)
    except ValueError:
        return None


def address_node(url: str) -> NamedNode | None:
    """A document's address, escaped as a browser would escape it."""
    return named_node(url) or named_node(quote(url.strip(), safe="%/:?#@!$&'()*+,;="))
