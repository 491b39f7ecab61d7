"""What extraction says about a document, as plain data that can cross between processes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from relations.values.documents import SourceDocument

DEFAULT_FLOOR = 0.1  # a proposal that scores less is no finding
VIEW_STEPS = 24  # to a unit of the encoder's states, which lie within about 5 of zero and are kept as signed bytes


class Doubt(StrEnum):
    """A sign in its sentence that keeps a candidate from being auto-accepted."""

    NEGATED = "negated"
    UNREAL = "unreal"
    ANTECEDENT = "antecedent"
    REVERSED = "reversed"
    SUPPORTED = "supported"
    EMPTY = "empty"
    OTHER_SUBJECT = "other_subject"


@dataclass(frozen=True, slots=True)
class Mention:
    text: str  # the document's own words, pronouns resolved, with no article
    start: int | None  # the words that stand for it in the sentence (perhaps "It"); None when none do
    end: int | None
    is_topic: bool  # it names the document's own topic
    link: str  # the title that exactly these words link to
    tags: str  # the Penn tag of each token of `text`, space-separated
    determiner: str  # the article or other determiner before it, in lower case


@dataclass(frozen=True, slots=True)
class Finding:
    subject: Mention
    relation: str
    object: Mention
    sentence: str
    proposers: tuple[str, ...]  # "patterns", "tagger", or an outside system's name
    pattern: str
    lane: str
    score: float  # the starter model's probability that the sentence states the triple
    doubt: str  # a `Doubt`, if it has one
    reasons: dict[str, float]  # each feature group's share of the score's log-odds
    passage: str = ""  # its section's key; empty for the lead
    heading: str = ""
    offset: int | None = None  # of the sentence, in its passage
    view: str = ""  # the encoder's, of a pair in an added relation


class Memory(NamedTuple):
    """What is kept of reading one passage."""

    stamp: str  # a digest of all that its findings depend on
    tagged: str  # a digest of what the tagger's scores depend on
    scores: bytes


class Extracted(NamedTuple):
    findings: list[Finding]
    memories: dict[str, Memory]  # by passage
    kept: frozenset[str] = frozenset()  # the passages that were not read again, whose findings stand


@dataclass(frozen=True, slots=True)
class OutsideClaim:
    """A triple that another extractor read in a sentence."""

    system: str
    subject: str
    relation: str
    object: str
    sentence: str
    score: float | None = None


class Work(NamedTuple):
    document: SourceDocument
    claims: Sequence[OutsideClaim] = ()
    memories: Mapping[str, Memory] = {}


class Words(NamedTuple):
    """A claim as a file names it."""

    page: str
    subject: str
    relation: str
    object: str
