"""The four relations, and the lanes in which their triples are gated."""

import re

RELATIONS = ("isa", "usedFor", "produces", "provides")
READS_AS = {"isa": "is a", "usedFor": "is used for", "produces": "produces", "provides": "provides"}

# A lane is a group of triples with one threshold and one audit: a relation, the backbone, or an outside system.
BACKBONE = "backbone"
OUTSIDE_PREFIX = "system:"

# Head nouns that take no article: "Vim is free software".
_UNCOUNTED = re.compile(r"[\w-]+ware|data|metadata|information|equipment")


def reads_as(relation: str, object: str = "") -> str:
    """The relation in words, with the article that `object` needs."""
    if relation != "isa":
        return READS_AS[relation]
    if _UNCOUNTED.fullmatch(object.split(" of ")[0].split(" for ")[0].split(" ")[-1]):
        return "is"
    return "is an" if _takes_an(object) else READS_AS[relation]


def _takes_an(phrase: str) -> bool:
    word = phrase.split(" ")[0].split("-")[0]
    if word.isupper() and len(word) <= 4:  # spelt out: an HTTP server
        return word[0] in "AEFHILMNORSX8"
    return word.lower().startswith(tuple("aeiou8")) and not word.lower().startswith(("uni", "us", "ut", "eu", "one"))
