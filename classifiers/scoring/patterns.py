"""The workspace's patterns: the built-in ones, and its admins' changes to them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Count, Q

from classifiers.scoring.recipe import Recipe
from classifiers.scoring.starter import starter_knowledge
from classifiers.scoring.versions import read_by_earlier_model
from relations.lib.errors import UserError
from relations.models import AddedRelation, Document, Evidence, PatternChoice, Status
from relations.proposers.patterns.syntax import Pattern, builtin_patterns, parse_pattern
from relations.values.vocabulary import RELATIONS

MOST_ADDED = 500
TOO_MANY = f"A workspace may add at most {MOST_ADDED} patterns."


@dataclass(frozen=True)
class Precision:
    right: int = 0
    judged: int = 0

    @property
    def percent(self) -> int | None:
        return round(100 * self.right / self.judged) if self.judged else None


@dataclass(frozen=True)
class ListedPattern:
    relation: str
    text: str
    builtin: bool
    enabled: bool
    on_labelled_leads: Precision  # of every match, before any scoring
    triples: int
    by_verdicts: Precision


def current_recipe() -> Recipe:
    builtin, choices = _builtin(), _choices()
    added = dict(AddedRelation.objects.filter(enabled=True).order_by("name").values_list("name", "fields"))
    in_use = {*RELATIONS, *added}
    return Recipe(
        parser=settings.PARSER,
        parser_model=settings.PARSER_MODEL,
        floor=settings.CANDIDATE_FLOOR,
        added=tuple(key for key, enabled in choices.items() if enabled and key not in builtin and key[0] in in_use),
        switched_off=tuple(key for key, enabled in choices.items() if not enabled),
        fields=tuple((relation, name) for relation, names in added.items() for name in names),
    )


def list_patterns() -> list[ListedPattern]:
    builtin, choices, measured = _builtin(), _choices(), starter_knowledge()["patterns"]
    counts = Evidence.objects.exclude(pattern="").values_list("relation", "pattern")
    counts = counts.annotate(
        triples=Count("triple", distinct=True),
        right=Count("triple", distinct=True, filter=Q(triple__status=Status.ACCEPTED)),
        judged=Count("triple", distinct=True, filter=Q(triple__status__in=(Status.ACCEPTED, Status.REJECTED))),
    )
    rows: Iterable[Any] = counts
    here = {(relation, text): (triples, right, judged) for relation, text, triples, right, judged in rows}
    listed = []
    for relation, text in dict.fromkeys([*(key for key in choices if key not in builtin), *builtin]):
        triples, right, judged = here.get((relation, text), (0, 0, 0))
        enabled = choices.get((relation, text), True)
        labelled = Precision(*measured.get(relation, {}).get(text, ()))
        is_builtin = (relation, text) in builtin
        listed.append(ListedPattern(relation, text, is_builtin, enabled, labelled, triples, Precision(right, judged)))
    return listed


@transaction.atomic
def choose_pattern(pattern: Pattern, enabled: bool) -> bool:
    """Adds or switches a pattern. True when that changes anything, and the documents are then due to be read again."""
    builtin, choices = _builtin(), _choices()
    # "X be an Y" is "X be a Y": patterns are told apart by their steps.
    keys = sorted(
        (key for key in (*builtin, *choices) if key[0] == pattern.relation), key=lambda it: it[1] != pattern.text
    )
    known = (parse_pattern(*key) for key in keys)
    key = next(((each.relation, each.text) for each in known if each.steps == pattern.steps), None)
    if enabled == (choices.get(key, True) if key else False):
        return False
    read_again()
    if key is None and len(choices.keys() - builtin) >= MOST_ADDED:
        raise UserError(TOO_MANY)
    PatternChoice.objects.update_or_create(
        relation=pattern.relation, text=key[1] if key else pattern.text, defaults={"enabled": enabled}
    )
    return True


def replace_patterns(relation: str, patterns: Sequence[Pattern]) -> None:
    """Those of an added relation that are on. The caller sees to reading the documents again."""
    own, texts = PatternChoice.objects.filter(relation=relation), {each.steps: each.text for each in patterns[::-1]}
    own.filter(enabled=True).exclude(text__in=texts.values()).delete()
    for text in (each.text for each in patterns if texts[each.steps] == each.text):
        own.update_or_create({"enabled": True}, relation=relation, text=text)
    if len(_choices().keys() - _builtin()) > MOST_ADDED:
        raise UserError(TOO_MANY)


@transaction.atomic
def remove_pattern(relation: str, text: str) -> bool:
    """Only an added one. True if it was on, and the documents are then due to be read again."""
    choice = PatternChoice.objects.filter(relation=relation, text=text).first()
    if not choice or (relation, text) in _builtin():
        raise UserError("Only a pattern that was added here can be deleted. A built-in one can be switched off.")
    if choice.enabled:
        read_again()
    choice.delete()
    return choice.enabled


def read_again() -> None:
    """Makes every document due. Call it in the transaction that changes the recipe."""
    if read_by_earlier_model().exists():
        raise UserError(
            "An earlier release’s model read these pages, and a change of patterns would replace its scores. "
            "First choose “Read again” under Models, or run `reread`."
        )
    Document.objects.update(pending=True)


def _builtin() -> list[tuple[str, str]]:
    return [(pattern.relation, pattern.text) for pattern in builtin_patterns()]


def _choices() -> dict[tuple[str, str], bool]:
    return {(each.relation, each.text): each.enabled for each in PatternChoice.objects.order_by("relation", "text")}
