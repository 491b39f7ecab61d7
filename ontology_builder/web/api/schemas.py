"""What requests and responses hold."""

from typing import Annotated, Literal

from ninja import Schema
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from ontology_builder.web.queue.forms import LARGEST_ID, LONGEST_COMMENT
from relations.lib.tables import UNSTORABLE
from relations.values.records import Statement, Term, Triple

MOST_AT_ONCE = 1000
MOST_VERDICTS = 200  # they are one transaction, for which other people's wait

Id = Annotated[int, Field(ge=0, le=LARGEST_ID)]
Text = Annotated[str, AfterValidator(lambda text: UNSTORABLE.sub("", text))]
Name = Annotated[Text, Field(max_length=300)]
Verdict = Literal["accept", "reject"]


class Strict(BaseModel):
    """A misspelt field would otherwise be dropped in silence."""

    model_config = ConfigDict(extra="forbid")


class Paging(Schema):
    after: Id = Field(0, description="The `next` of the page before.")
    limit: int = Field(100, ge=1, le=MOST_AT_ONCE)


class Terms(BaseModel):
    items: list[Term]
    next: int | None


class Triples(BaseModel):
    items: list[Triple]
    next: int | None


class Relation(BaseModel):
    name: str
    wording: str
    guideline: str


class Document(Strict):
    title: Text
    text: Text = Field(description="Plain text, with `== Headings ==` if it has sections.")
    url: Text = ""
    categories: list[Text] = []


class Documents(Strict):
    documents: list[Document] = Field(min_length=1, max_length=MOST_AT_ONCE)


class Job(Schema):
    id: int
    title: str
    state: Literal["waiting", "running", "done", "failed", "cancelled"]
    stage: str
    done: int
    total: int
    message: str
    warnings: list[str]


class Candidate(Strict):
    subject: Text
    relation: Text
    object: Text
    sentence: Text
    page: Text = ""
    score: float | None = Field(None, ge=0, le=1)


class Candidates(Strict):
    system: Text
    candidates: list[Candidate] = Field(min_length=1, max_length=10 * MOST_AT_ONCE)


class Opinion(Strict):
    triple: Id
    verdict: Verdict


class Opinions(Strict):
    system: Text
    opinions: list[Opinion] = Field(min_length=1, max_length=10 * MOST_AT_ONCE)


class Judgement(Opinion):
    comment: Text = Field("", max_length=LONGEST_COMMENT)


class Verdicts(Strict):
    verdicts: list[Judgement] = Field(min_length=1, max_length=MOST_VERDICTS)


class Stored(BaseModel):
    stored: int = Field(description="Without those that repeated your verdict.")


class Card(BaseModel):
    """Nothing on it tells a status or a score, or why it was dealt."""

    id: int
    subject: str
    relation: str
    object: str
    text: str
    evidence: list[Statement]
