"""The workspace's relations, built-in and added, and how they read."""

from collections.abc import Collection, Mapping
from fnmatch import fnmatchcase

from django.db.models import QuerySet

from relations.lib.errors import UserError
from relations.lib.prepared import prepared
from relations.lib.tables import letters_of
from relations.models import AddedRelation
from relations.values.field import UNCOUNTED
from relations.values.vocabulary import READS_AS


def wordings() -> dict[str, str]:
    """By relation. Those that are switched off are among them, since people's facts outlast that."""
    return READS_AS | dict(sorted(_added(())))


@prepared
def _added(_: Collection[int]) -> QuerySet:
    return AddedRelation.objects.values_list("name", "wording")


def reads_as(relation: str, object: str = "") -> str:
    """The relation in words, with the article that `object` needs."""
    if relation != "isa":
        return READS_AS.get(relation) or wordings()[relation]
    head = object.split(" of ")[0].split(" for ")[0].split(" ")[-1]
    if any(fnmatchcase(head, noun) for noun in UNCOUNTED):
        return "is"
    return "is an" if _takes_an(object) else READS_AS[relation]


def _takes_an(phrase: str) -> bool:
    word = phrase.split(" ")[0].split("-")[0]
    if word.isupper() and len(word) <= 4:  # spelt out: an HTTP server
        return word[0] in "AEFHILMNORSX8"
    return word.lower().startswith(tuple("aeiou8")) and not word.lower().startswith(("uni", "us", "ut", "eu", "one"))


def find_relation(name: str, among: Mapping[str, str]) -> str | None:
    """The relation that `Is-A`, `used_for` or `PROVIDES` means."""
    letters = letters_of(name)
    return next((each for each, words in among.items() if letters in (letters_of(each), letters_of(words))), None)


def relation_named(name: str, where: str = "") -> str:
    """`where` opens the message if there is none."""
    if relation := find_relation(name, READS_AS) or find_relation(name, wordings()):
        return relation
    raise UserError(f"{where}{': ' * bool(where)}{name[:80]!r} is not a relation. Use one of {', '.join(wordings())}.")
