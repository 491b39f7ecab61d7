"""What the ontology says about itself, and where its IRIs live."""

import re
from dataclasses import asdict, dataclass, replace
from typing import Self

from django.db.models import Exists, OuterRef

from relations.lib.errors import UserError
from relations.models import Document, Evidence, Setting, Term
from relations.rdf.text import named_node, one_line
from relations.rdf.vocabulary import PREFIXES
from relations.terms.storing import surviving

HAS_PLACE = re.compile(r"[^:]+:/*[^/#]")  # something follows the scheme
WIKIPEDIA_PAGE = re.compile(r"https?://(?:[\w-]+\.)*wikipedia\.org/", re.IGNORECASE)
CC_BY_SA = "https://creativecommons.org/licenses/by-sa/4.0/"
SETTING = "ontology_metadata"
# OWL forbids new names in the namespaces of RDF, RDFS, XML Schema and OWL itself.
RESERVED = tuple(PREFIXES[prefix][:-1] for prefix in ("rdf", "rdfs", "xsd", "owl"))


@dataclass(frozen=True)
class Metadata:
    base_iri: str = "https://example.org/it-ontology#"
    title: str = "IT ontology"
    # While these two are empty, they follow the sources.
    description: str = ""
    license: str = ""
    creator: str = ""

    @property
    def ontology_iri(self) -> str:
        return self.base_iri[:-1]

    @property
    def schema(self) -> str:
        """The namespace of the relations and the provenance properties, where no term's name can collide."""
        return f"{self.ontology_iri}/schema#"

    @property
    def prefixes(self) -> dict[str, str]:
        return {"": self.base_iri, "ob": self.schema, **PREFIXES}

    def changed(self, **changes: str | None) -> Self:
        """A checked copy, with each field that is not None replaced."""
        given = {name: one_line(value) for name, value in changes.items() if value is not None}
        for name, value in given.items():
            if not value and name in ("base_iri", "title"):
                raise UserError(f"The ontology's {name.replace('_iri', ' IRI')} cannot be empty.")
        if "base_iri" in given:
            given["base_iri"] = _namespace(given["base_iri"])
        return replace(self, **given)


def _namespace(iri: str) -> str:
    if "#" in iri[:-1] or not named_node(f"{iri.rstrip('#')}/schema#") or not HAS_PLACE.match(iri):
        raise UserError(f"{iri!r} cannot be a base IRI. Give a full address, such as https://example.org/it#")
    if iri.startswith(RESERVED):
        raise UserError(f"{iri!r} is reserved by the W3C. Give a base IRI of your own.")
    return iri if iri.endswith(("#", "/")) else f"{iri}#"


def completed(metadata: Metadata) -> Metadata:
    """With a description and a licence that claim no more than is known of the documents."""
    quoted = Document.objects.filter(Exists(Evidence.objects.filter(document=OuterRef("pk"))), excluded=False)
    from_wikipedia = {bool(WIKIPEDIA_PAGE.match(url)) for url in quoted.values_list("url", flat=True).iterator()}
    if from_wikipedia == {True}:
        origin, license = ", read from Wikipedia", CC_BY_SA
    elif True in from_wikipedia:
        origin = ", read from Wikipedia and other sources"
        license = f"What is quoted from Wikipedia is under {CC_BY_SA}. No licence is stated for the rest."
    else:
        origin, license = "", "No licence is stated."
    description = f"Information technology terms and the relations between them{origin}."
    return replace(metadata, description=metadata.description or description, license=metadata.license or license)


def stored_metadata() -> Metadata:
    return Metadata(**Setting.read(SETTING, {}))


def store_metadata(metadata: Metadata) -> None:
    Setting.write(SETTING, asdict(metadata))


def inherited_iris() -> dict[int, str]:
    """By term. One that has absorbed an imported term goes by that term's IRI, unless it is imported itself."""
    absorbed = Term.objects.filter(merged_into__isnull=False).exclude(imported_iri="")
    return {surviving(pk): iri for iri, pk in sorted(absorbed.values_list("imported_iri", "pk"))}


def term_iri(term: Term) -> str:
    return term.imported_iri or inherited_iris().get(term.pk) or stored_metadata().base_iri + term.slug
