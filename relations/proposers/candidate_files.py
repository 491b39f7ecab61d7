"""Reads and stores candidate files: the output of another extractor."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import astuple
from pathlib import Path
from typing import NamedTuple

from django.db import transaction

from relations.lib.batches import batches
from relations.lib.bulk import insert_rows
from relations.lib.errors import UserError
from relations.lib.locks import lock
from relations.lib.tables import Row, read_rows
from relations.models import Document, OutsideCandidate
from relations.sources.cleaning import clean_text
from relations.sources.limits import LONGEST_SENTENCE, LONGEST_TITLE
from relations.sources.storing import STORING
from relations.values.documents import Identity, Source, digest
from relations.values.findings import OutsideClaim, Words
from relations.vocabulary import relation_named

CLAIM_FIELDS = ("system", "subject", "relation", "object", "sentence", "score")
TERMS = ("subject", "relation", "object")
RIGHT = ("", "accept", "accepted", "right", "correct", "true", "yes", "1")
WRONG = ("reject", "rejected", "wrong", "incorrect", "false", "no", "0")
OWN_NAMES = ("patterns", "tagger", "backbone", "person")
LONGEST = {"subject": 300, "object": 300, "page": LONGEST_TITLE, "sentence": LONGEST_SENTENCE}
MOST_A_DOCUMENT = 2000
BATCH = 200


class Place(NamedTuple):
    """Where a claim was read: on the document of a title or, with none, in a sentence on its own."""

    title: str
    sentence: str

    @property
    def identity(self) -> Identity:
        return Identity.of(Source.CANDIDATES, self.title or f"#{digest(self.sentence)}")


def candidate_rows(path: Path) -> Iterator[tuple[str, Row]]:
    return (
        (f"{path}, line {line}", row) for line, row in read_rows(path, TERMS, ("sentence", "page", "score", "verdict"))
    )


def read_claims(
    rows: Iterable[tuple[str, Row]], system: str
) -> tuple[dict[Place, list[OutsideClaim]], dict[Words, bool]]:
    """Each row comes with where it stands. Gives the claims, and whether each row is denied, and stores nothing."""
    if not re.fullmatch(r"\w[\w .:/-]{0,49}", system) or system.lower() in OWN_NAMES:
        raise UserError(
            f"{system!r} cannot name a system. Use up to 50 letters, digits, spaces or . : / - "
            f"and none of {', '.join(OWN_NAMES)}."
        )
    claims: dict[Place, list[OutsideClaim]] = defaultdict(list)
    denied: dict[Words, bool] = {}
    for where, raw in rows:
        # As documents are cleaned, or a sentence or a title would not match its stored twin.
        row = {name: clean_text(text).replace("\n", " ") for name, text in raw.items()}
        is_denied = _denies(row["verdict"], where)
        claim = _claim(row, system, where, needed=TERMS if row["verdict"] else (*TERMS, "sentence"))
        denied[Words(row["page"], claim.subject, claim.relation, claim.object)] = is_denied
        if is_denied or not claim.sentence:
            continue
        same_document = claims[Place(row["page"], "" if row["page"] else claim.sentence)]
        same_document.append(claim)
        if len(same_document) > MOST_A_DOCUMENT:
            raise UserError(f"{where}: a page may have at most {MOST_A_DOCUMENT:,} candidates.")
    return claims, denied


def _denies(verdict: str, where: str) -> bool:
    if verdict.lower() not in (*RIGHT, *WRONG):
        raise UserError(f"{where}: the verdict {verdict[:40]!r} is neither accept nor reject.")
    return verdict.lower() in WRONG


def _claim(row: Row, system: str, where: str, needed: Collection[str]) -> OutsideClaim:
    for name, longest in LONGEST.items():
        if name in needed and not row[name]:
            raise UserError(f"{where}: `{name}` is missing, or has only invisible characters.")
        if len(row[name]) > longest:
            raise UserError(f"{where}: `{name}` is longer than the limit of {longest:,} characters.")
    relation = relation_named(row["relation"], where)
    return OutsideClaim(system, row["subject"], relation, row["object"], row["sentence"], _score(row["score"], where))


def _score(text: str, where: str) -> float | None:
    if not text:
        return None
    try:
        score = float(text.replace(",", ".").removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        score = -1
    if not 0 <= score <= 1:
        raise UserError(f"{where}: the score {text[:40]!r} is not a number from 0 to 1.")
    return score


def store_claims(claims: Mapping[Place, list[OutsideClaim]]) -> int:
    """Returns how many were new or have a new score. Their documents become pending."""
    return sum(_store({place: claims[place] for place in batch}) for batch in batches(claims, BATCH))


@lock(STORING)
@transaction.atomic
def _store(claims: Mapping[Place, list[OutsideClaim]]) -> int:
    titled = defaultdict(list)
    for document in Document.objects.filter(title__in=[place.title for place in claims if place.title]).order_by("pk"):
        titled[document.title].append(document)
    placed = [
        (_document_of(place, claim, titled[place.title]), claim) for place, some in claims.items() for claim in some
    ]

    rows = OutsideCandidate.objects.filter(document__in={document for document, _ in placed}).values_list(
        "pk", "document", *CLAIM_FIELDS
    )
    stored = {tuple(key): (pk, score) for pk, *key, score in rows}
    wanted = {(document, *astuple(claim)[:-1]): claim.score for document, claim in placed}
    changed = {key: score for key, score in wanted.items() if key not in stored or stored[key][1] != score}
    for outdated in batches((stored[key][0] for key in changed if key in stored), BATCH):
        OutsideCandidate.objects.filter(pk__in=outdated).delete()
    insert_rows(OutsideCandidate, ("document", *CLAIM_FIELDS), ((*key, score) for key, score in changed.items()))
    Document.objects.filter(pk__in={key[0] for key in changed}).update(pending=True, read_by="")
    return len(changed)


def _document_of(place: Place, claim: OutsideClaim, namesakes: list[Document]) -> int:
    """Among several pages of one title, the one that has the sentence. If none has, the claim is credited to none."""
    fitting = (
        namesakes if len(namesakes) == 1 else [document for document in namesakes if claim.sentence in document.text]
    )
    if not fitting:
        fields = {"title": place.title, "text": place.sentence}
        fitting = [Document.objects.get_or_create(fields, **place.identity._asdict())[0]]
        namesakes += [] if namesakes else fitting
    return fitting[0].pk
