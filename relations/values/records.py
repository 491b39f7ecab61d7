"""Terms and triples as other programs get them, from Python and over HTTP."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Term:
    id: int
    label: str
    iri: str
    kind: str  # "class" or "individual"
    aliases: list[str]
    definition: str
    url: str


@dataclass(frozen=True)
class Statement:
    page: str
    url: str
    sentence: str


@dataclass(frozen=True)
class Triple:
    id: int
    subject: str
    relation: str
    object: str
    subject_id: int
    object_id: int
    text: str  # the claim in words
    status: str
    score: float | None  # None where no model scored it, or the reader may yet be asked to judge it
    evidence: list[Statement]  # the best few
