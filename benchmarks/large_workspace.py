"""Fills an empty workspace with made-up triples, as many as the first paper had candidates. For timing only."""

import random
from itertools import accumulate

from django.db import connection, transaction

from relations.lib.bulk import insert_rows
from relations.models import Document, DocumentCategory, Evidence, Term, Triple
from relations.values.vocabulary import READS_AS, RELATIONS
from review.audit.drawing import renew
from review.decisions.gate import regate

CANDIDATES, PAGES = 217_383, 63_225
NOUNS = ("server", "compiler", "protocol", "database", "editor", "library", "format", "browser", "kernel", "network")
FILLER = " that many teams have run in production since the first public release of its source code."
TERM_FIELDS = ("label", "key", "slug", "kind", "document")
EVIDENCE_FIELDS = (
    *("document", "triple", "relation", "lane", "score", "starter_score", "proposers", "sentence"),
    *("subject_text", "subject_start", "subject_end", "object_text", "object_start", "object_end"),
)


@transaction.atomic
def fill(candidates: int = CANDIDATES) -> None:
    """A few terms are hubs, and one triple in five is stated on a second page, as in real text."""
    draw = random.Random(0)
    names = [f"Product{n}" for n in range(max(candidates * PAGES // CANDIDATES, 10))]
    pages = _pages(names)
    kinds = [f"type{n} {NOUNS[n % len(NOUNS)]}" for n in range(len(names))]
    products = [(name, f"made:{name}", name, "individual", page) for name, page in zip(names, pages, strict=True)]
    classes = [(name, f"made:{name}", name.replace(" ", "_"), "class", None) for name in kinds]
    insert_rows(Term, TERM_FIELDS, products + classes)
    terms = dict(Term.objects.values_list("label", "pk"))

    zipf = list(accumulate(1 / (rank + 3) for rank in range(len(kinds))))
    claims: dict[tuple[int, str, str], float] = {}
    while len(claims) < candidates:
        relation = draw.choices(RELATIONS, (4, 3, 1, 2))[0]
        claim = draw.randrange(len(names)), relation, draw.choices(kinds, cum_weights=zipf)[0]
        claims[claim] = 0.1 + 0.9 * draw.betavariate(0.7, 0.9)
    insert_rows(
        Triple,
        ("subject", "relation", "object", "lane", "score", "lottery"),
        ((terms[names[at]], how, terms[kind], how, score, draw.random()) for (at, how, kind), score in claims.items()),
    )
    triples = Triple.objects.order_by("pk").values_list("pk", flat=True)
    stated = (
        (page, triple, relation, relation, score, score, ["patterns"], *_sentence(names[at], relation, kind))
        for triple, ((at, relation, kind), score) in zip(triples, claims.items(), strict=True)
        for page in ([pages[at], draw.choice(pages)] if draw.random() < 0.2 else [pages[at]])
    )
    insert_rows(Evidence, EVIDENCE_FIELDS, stated)
    regate(Triple.objects.all())
    renew()
    if connection.vendor == "postgresql":  # autovacuum would do it within a minute
        connection.cursor().execute("ANALYZE")


def _pages(titles: list[str]) -> list[int]:
    rows = (
        ("title", title, title, f"{title} is software{FILLER}", f"https://example.org/{title}", False)
        for title in titles
    )
    insert_rows(Document, ("source", "key", "title", "text", "url", "pending"), rows)
    pages = list(Document.objects.order_by("pk").values_list("pk", flat=True))
    insert_rows(DocumentCategory, ("document", "name"), ((page, f"Category {page % 300}") for page in pages))
    return pages


def _sentence(subject: str, relation: str, object: str) -> tuple:
    head = f"{subject} {READS_AS[relation]} "
    return head + object + FILLER, subject, 0, len(subject), object, len(head), len(head) + len(object)
