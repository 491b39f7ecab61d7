"""Other systems' word that claims are wrong. It hangs on evidence, and so follows merges and splits."""

from collections.abc import Mapping

from django.db import transaction
from django.db.models import Count

from relations.language.spelling import as_activity, tidy
from relations.lib.bulk import among, insert_rows, listed, update_rows
from relations.models import Denial, Evidence, Triple
from relations.terms.lookup import terms_found
from relations.terms.ranking import best_first
from relations.terms.triples import find_triples
from relations.values.findings import Words


@transaction.atomic
def store_denials(system: str, denied: Mapping[Words, bool]) -> int:
    """A row that is not denied takes back an earlier denial. Returns how many are new."""
    stored = {Words(*row): pk for pk, *row in Denial.objects.filter(system=system).values_list("pk", *Words._fields)}
    among(Denial.objects.all(), "pk", (pk for words, pk in stored.items() if denied.get(words) is False)).delete()
    new = [(system, *words) for words, is_denied in denied.items() if is_denied and words not in stored]
    insert_rows(Denial, ("system", *Words._fields), new)
    return len(new)


def apply_denials() -> None:
    """Finds the evidence of those that have none yet, and marks the triples whose count has changed."""
    waiting = {pk: Words(*row) for pk, *row in Denial.objects.filter(evidence=None).values_list("pk", *Words._fields)}
    triples = _triples_of(set(waiting.values())) if waiting else {}
    evidence = best_first(list(triples.values()))
    found = [(best[0].pk, pk) for pk, words in waiting.items() if (best := evidence.get(triples.get(words, 0)))]
    with transaction.atomic():
        update_rows(Denial, ["evidence"], found)
        attached = Denial.objects.exclude(evidence=None).values_list("evidence")
        counts = dict(attached.annotate(Count("system", distinct=True)))
        stored = Evidence.objects.filter(denials__gt=0).values_list("pk", "denials")
        changed = dict.fromkeys(dict(stored).keys() - counts.keys(), 0) | dict(counts.items() - set(stored))
        update_rows(Evidence, ["denials"], [(count, pk) for pk, count in changed.items()])
        Triple.objects.filter(evidence__in=listed(changed)).update(outdated=True)


def _triples_of(claims: set[Words]) -> dict[Words, int]:
    """By a page's own words, or else by the terms' names."""
    objects = {words: (words.object, as_activity(tidy(words.object))) for words in claims}
    terms = terms_found({name for words, names in objects.items() for name in (words.subject, *names)})
    ends = {
        (terms[words.subject], words.relation, terms[name]): words
        for words, names in objects.items()
        for name in names
        if words.subject in terms and name in terms
    }
    by_names = {ends[claim]: triple for claim, triple in find_triples(ends).items()}
    stated = among(Evidence.objects.exclude(triple=None), "document__title", {words.page for words in claims})
    rows = stated.values_list("triple", "document__title", "subject_text", "relation", "object_text")
    return by_names | {words: triple for triple, *row in rows if (words := Words(*row)) in claims}
