"""Exports 100,000 accepted triples with their provenance. The workspace is synthetic; its sentences are the leads'."""

import json
import random
from itertools import cycle

from benchmarks.harness import Bench, measure
from relations.language.glossary import first_sentence
from relations.language.spelling import slug_of
from relations.lib.bulk import insert_rows
from relations.models import Document, Evidence, Status, Term, Triple
from relations.rdf.write.files import TABLES
from relations.values.vocabulary import RELATIONS

TRIPLES = 100_000
MOST_SECONDS, MOST_MEGABYTES = 15, 1024
# For each accepted triple. A build of the leads has fewer of each.
TERMS, PAGES, EVIDENCE = 1.2, 0.4, 1.3


def run(bench: Bench) -> None:
    triples = bench.scaled(TRIPLES)
    fill(bench, triples)
    for suffix in (".owl", ".ttl", ".nt", ".jsonld", ".csv", ".jsonl"):
        path = bench.folder / f"export{suffix}"
        taken = measure(bench.workspace, "export", path)
        # The RDF formats skip links that follow from others.
        assert f"Wrote {triples:,} triples" in taken.output or suffix not in TABLES, taken.output
        bench.report(
            f"Export {triples:,} accepted triples as `{suffix}` ({path.stat().st_size / 2**20:.0f} MB)",
            f"{taken.seconds:.1f} s, {taken.megabytes:.0f} MB",
            f"under {MOST_SECONDS} s and 1 GB",
            taken.seconds < MOST_SECONDS and taken.megabytes < MOST_MEGABYTES,
        )
        path.unlink()
    taken = measure(bench.workspace, "release", "1.0")
    bench.report("Freeze them as a release", f"{taken.seconds:.1f} s, {taken.megabytes:.0f} MB")


def fill(bench: Bench, triples: int) -> None:
    leads = [json.loads(line) for line in bench.leads.read_text(encoding="utf-8").split("\n") if line]
    texts = cycle([(lead["title"].strip(), first_sentence(lead["text"])) for lead in leads])
    named = [(f"{title} {n}", text) for n, (title, text) in zip(range(round(TERMS * triples)), texts, strict=False)]
    pages = [(n, *page, f"https://en.wikipedia.org/wiki/{n}") for n, page in enumerate(named[: int(PAGES * triples)])]
    insert_rows(
        Document, ("id", "title", "text", "url", "source", "key"), [(*page, "address", page[-1]) for page in pages]
    )
    chance = random.Random(0)
    _fill_terms(named, pages, chance)
    _fill_triples(triples, [name for name, _ in named], pages, chance)


def _fill_terms(named: list[tuple[str, str]], pages: list[tuple[int, str, str, str]], chance: random.Random) -> None:
    rows = []
    for n, (label, _) in enumerate(named):
        kind = "individual" if n % 2 and n > len(named) / 4 else "class"
        definition, url = pages[n][2:] if n < len(pages) else ("", "")
        aliases = [label.upper()] * (chance.random() < 0.3)
        rows.append((n, label, f"{slug_of(label)[:60]}_{n}", kind, aliases, definition, url))
    insert_rows(Term, ("id", "label", "slug", "kind", "aliases", "definition", "url"), rows)


def _fill_triples(count: int, labels: list[str], pages: list[tuple[int, str, str, str]], chance: random.Random) -> None:
    claims = []
    for subject in chance.sample(range(1, len(labels)), count):
        relation = chance.choices(RELATIONS, weights=(5, 2, 2, 1))[0]
        # A parent is an earlier class, so that there is no cycle or conflict, and every triple is written.
        object = chance.randrange(min(subject, len(labels) // 4) if relation == "isa" else len(labels))
        claims.append((len(claims), subject, relation, object, round(chance.uniform(0.8, 1), 4), relation))
    decision = (Status.AUTO_ACCEPTED.value, "model", 1)
    names = ("id", "subject", "relation", "object", "score", "lane", "lottery", "status", "decider", "deciding_model")
    insert_rows(Triple, names, [(*claim, chance.random(), *decision) for claim in claims])

    rows = []
    for triple, subject, relation, object, score, lane in claims + chance.choices(
        claims, k=int((EVIDENCE - 1) * count)
    ):
        page, _, sentence, _ = chance.choice(pages)
        rows.append((triple, page, sentence, labels[subject], relation, labels[object], lane, score, score, ["tagger"]))
    chance.shuffle(rows)
    words = ("triple", "document", "sentence", "subject_text", "relation", "object_text")
    insert_rows(Evidence, (*words, "lane", "score", "starter_score", "proposers"), rows)
