"""The core's disjoint classes together with those of imported ontologies."""

from functools import lru_cache

from relations.core.choice import workspace_core
from relations.core.concepts import Core
from relations.lib.bulk import among
from relations.models import ImportedOntology, Term
from relations.terms.storing import surviving

Groups = tuple[tuple[tuple[int, str | None], ...], ...]  # each term's id and key


def core_with_imports() -> Core:
    return _widened(workspace_core(), groups) if (groups := imported_groups()) else workspace_core()


def imported_groups() -> Groups:
    groups = [group for some in ImportedOntology.objects.values_list("disjoint", flat=True) for group in some]
    if not groups:
        return ()
    rows = among(Term.objects.values_list("pk", "merged_into"), "pk", {pk for group in groups for pk in group})
    heirs = {pk: surviving(winner) if winner else pk for pk, winner in rows}
    keys = dict(among(Term.objects.values_list("pk", "key"), "pk", heirs.values()))
    return tuple(tuple((heirs[pk], keys[heirs[pk]]) for pk in group) for group in groups)


@lru_cache(maxsize=1)
def _widened(core: Core, groups: Groups) -> Core:
    marks = {pk: f"#{key}" for group in groups for pk, key in group if key not in core.by_key}
    names = ([marks.get(pk) or core.by_key[key or ""].label for pk, key in group] for group in groups)
    return core.with_rivals(names, marks)
