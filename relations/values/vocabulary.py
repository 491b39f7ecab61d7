"""The four relations, and the lanes in which their triples are gated."""

from fnmatch import fnmatchcase

from relations.lib.errors import UserError
from relations.lib.tables import letters_of
from relations.values.field import UNCOUNTED

RELATIONS = ("isa", "usedFor", "produces", "provides")
READS_AS = {"isa": "is a", "usedFor": "is used for", "produces": "produces", "provides": "provides"}

# A lane is a group of triples with one threshold and one audit: a relation in leads, or one of these.
BODY, MANUALS = "body", "documents"
INFOBOX, CATEGORY = CURATED_LANES = "infobox", "category"
READ_LANES = (*RELATIONS, BODY, MANUALS)  # scored by the MaxEnts
BACKBONE = "backbone"
OUTSIDE_PREFIX = "system:"


def reads_as(relation: str, object: str = "") -> str:
    """The relation in words, with the article that `object` needs."""
    if relation != "isa":
        return READS_AS[relation]
    head = object.split(" of ")[0].split(" for ")[0].split(" ")[-1]
    if any(fnmatchcase(head, noun) for noun in UNCOUNTED):
        return "is"
    return "is an" if _takes_an(object) else READS_AS[relation]


def _takes_an(phrase: str) -> bool:
    word = phrase.split(" ")[0].split("-")[0]
    if word.isupper() and len(word) <= 4:  # spelt out: an HTTP server
        return word[0] in "AEFHILMNORSX8"
    return word.lower().startswith(tuple("aeiou8")) and not word.lower().startswith(("uni", "us", "ut", "eu", "one"))


def relation_named(name: str, where: str) -> str:
    """The relation that `Is-A`, `used_for` or `PROVIDES` means. `where` opens the message if there is none."""
    for relation in RELATIONS:
        if letters_of(name) in (letters_of(relation), letters_of(READS_AS[relation])):
            return relation
    raise UserError(f"{where}: {name[:80]!r} is not a relation. Use one of {', '.join(RELATIONS)}.")
