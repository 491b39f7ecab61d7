"""Small made-up pages. Their names differ, so each gives triples of its own."""

import json
from itertools import islice, product

from ontology_builder.pipeline.intake import take_in
from ontology_builder.pipeline.progress import Progress

NAMES = [
    "".join(parts).title() for parts in product(["zor", "vel", "qua", "mir", "tul", "bex", "nox", "kip"], repeat=3)
]
KINDS = ["programming language", "web browser", "text editor", "relational database", "compiler"]
PURPOSES = ["compress files", "edit images", "send email"]


def made_up_pages(count):
    for number, name in enumerate(islice(NAMES, count)):
        kind, purpose, maker = KINDS[number % 5], PURPOSES[number % 3], NAMES[-1 - number % 7]
        yield {"title": name, "text": f"{name} is a {kind} developed by {maker} Systems. It is used to {purpose}."}


def write_pages(path, pages):
    path.write_text("".join(json.dumps(page) + "\n" for page in pages))
    return path


def store_pages(entries):
    return take_in(entries, Progress())
