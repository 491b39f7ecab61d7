"""Reads the statements of an RDF file. Nothing that the file names is fetched: no import, context or entity."""

import io
import json
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from xml.sax import SAXParseException, parseString
from xml.sax.saxutils import XMLGenerator
from xml.sax.xmlreader import AttributesImpl

from pyoxigraph import Quad, RdfFormat, parse

from relations.lib.errors import UserError
from relations.lib.files import read_text

DEEPEST_NESTING = 200
MOST_KEYS = 1000
SAVE_AS = "Save it as RDF/XML or Turtle, in Protege or with `robot convert`."
XML_START = re.compile(r"<\?xml|<!|<html>|<[\w.-]+(:[\w.-]+)?\s")
JSON_START = re.compile(r"\{|\[\s*(\{|\]\s*$)")
OTHER_SYNTAXES = {
    "OWL functional syntax": re.compile(r"(#.*\s+)*+(Prefix|Ontology)\s*\("),
    "Manchester syntax": re.compile(r"(#.*\s+)*+(Prefix|Ontology):"),
    "OBO format": re.compile("format-version:"),
}
# Relative names have no lasting IRI. They are resolved against this one, by which they are then recognised.
NO_BASE = "relative:/"


def read_statements(path: Path, base_iri: str) -> Iterator[Quad]:
    """The syntax is told from the content, since a file called .owl may be in any of them."""
    text = read_text(path)
    start = text[:4096].lstrip()
    for name, pattern in OTHER_SYNTAXES.items():
        if pattern.match(start):
            raise UserError(f"{path}: this is {name}. {SAVE_AS}")
    if XML_START.match(start):
        text, syntax = _plain_xml(text, path), RdfFormat.RDF_XML
    elif JSON_START.match(start):
        _check_json(text, path)
        syntax = RdfFormat.JSON_LD
    elif text.count("<<(") > DEEPEST_NESTING:  # nested deeply enough, these overflow the parser's stack
        raise UserError(f"{path}: it has over {DEEPEST_NESTING} RDF 1.2 triple terms, which OWL and SKOS do not use.")
    else:
        syntax = RdfFormat.TURTLE  # which includes N-Triples
    try:
        yield from parse(text, syntax, base_iri=base_iri)
    except SyntaxError as error:
        raise UserError(_explain(error, syntax, path)) from None


def _explain(error: SyntaxError, syntax: RdfFormat, path: Path) -> str:
    if "LoadDocumentCallback" in error.msg:
        return f"{path}: its @context is a remote file, and importing fetches nothing. Put the context in the file."
    where = f"{path}, line {error.lineno}" if error.lineno else path
    return f"{where}: this is not valid {syntax.name}: {re.sub('^Parser error .*?: ', '', error.msg)[:200]}"


class _Copier(XMLGenerator):
    def __init__(self, copy: io.StringIO, path: Path) -> None:
        super().__init__(copy, "utf-8")
        self.path, self.depth = path, 0

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        if not self.depth and name == "Ontology" and not any(key.endswith(":about") for key in attrs.getNames()):
            raise UserError(f"{self.path}: this is OWL/XML. {SAVE_AS}")
        if not self.depth and name.lower() in ("html", "mediawiki"):
            raise UserError(f"{self.path}: this is a web page or a wiki export, not an ontology.")
        self.depth += 1
        if self.depth > DEEPEST_NESTING:
            raise _too_deep(self.path)
        super().startElement(name, attrs)

    def endElement(self, name: str) -> None:
        self.depth -= 1
        super().endElement(name)


def _plain_xml(text: str, path: Path) -> str:
    """Expands the entities that ontologies use for namespaces. expat stops a bomb, which the RDF parser would not."""
    copy = io.StringIO()
    try:
        parseString(text.lstrip(), _Copier(copy, path))
    except SAXParseException as error:
        cause = "its entities expand past the limit" if "amplification" in str(error) else error.getMessage()
        raise UserError(f"{path}, line {error.getLineNumber()}: this is not valid XML: {cause}.") from None
    return copy.getvalue()


def _check_json(text: str, path: Path) -> None:
    """The RDF parser recurses on nesting and on a context's definitions, and would overflow its stack."""
    try:
        level = [json.loads(text, parse_int=str)]
    except json.JSONDecodeError as error:
        raise UserError(f"{path}, line {error.lineno}: this is not valid JSON-LD: {error.msg}.") from None
    except RecursionError:
        raise _too_deep(path) from None
    depth = 0
    while level:
        if (depth := depth + 1) > DEEPEST_NESTING:
            raise _too_deep(path)
        objects = [each for each in level if isinstance(each, dict)]
        if any(len(each) > MOST_KEYS for each in objects):
            raise UserError(f"{path}: a context or other object has over {MOST_KEYS:,} keys, which is the limit.")
        level = [*chain(*map(dict.values, objects), *(each for each in level if isinstance(each, list)))]


def _too_deep(path: Path) -> UserError:
    return UserError(f"{path}: it is nested more than {DEEPEST_NESTING} levels deep, which is the limit.")
