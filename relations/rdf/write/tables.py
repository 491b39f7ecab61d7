"""The export as a table: one row for each triple and page that states it."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from typing import IO, Any

from relations.lib.tables import as_cell
from relations.rdf.write.contents import Fact, Quote

COLUMNS = (
    *("page", "subject", "relation", "object", "subject_term", "object_term"),
    *("score", "status", "sentence", "proposers", "source"),
    *("subject_iri", "subject_kind", "object_iri", "object_kind"),
)

Row = tuple[Any, ...]


def rows(quoted: Iterable[tuple[Fact, list[Quote]]], base_iri: str) -> Iterator[Row]:
    for fact, quotes in quoted:
        terms, score = (fact.subject.label, fact.object.label), fact.score
        identities = [part for end in (fact.subject, fact.object) for part in (end.iri(base_iri), end.kind)]
        for quote in sorted(quotes) or [Quote("", "", "", *terms, [])]:
            claim = (quote.subject, fact.relation, quote.object)
            stated = quote.sentence, quote.proposers, quote.source
            yield (quote.page, *claim, *terms, score, fact.status, *stated, *identities)


def write_jsonl(table: Iterable[Row], file: IO[bytes]) -> None:
    file.writelines(json.dumps(dict(zip(COLUMNS, row, strict=True))).encode() + b"\n" for row in table)


def write_csv(table: Iterable[Row], file: IO[bytes]) -> None:
    text = io.TextIOWrapper(file, encoding="utf-8", newline="")
    text.write(",".join(COLUMNS) + "\r\n")
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in table)
    text.detach()


def _cell(value: str | float | list[str]) -> str | float:
    if isinstance(value, float):
        return value
    return as_cell(value if isinstance(value, str) else " ".join(value))
