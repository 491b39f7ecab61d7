"""An added relation's credence: whether its two ends are of the kinds that its definition asks for."""

from collections.abc import Collection

from relations.core.concepts import Concepts, Core
from relations.models import AddedRelation, Triple

# Log-odds for an end that is of such a kind, and for one that is known only as other kinds.
SUBJECT_FITS, SUBJECT_DIFFERS = 0.5, -1.0
OBJECT_FITS, OBJECT_DIFFERS = 1.5, -1.5


def ends_credence(relation: AddedRelation, subject: Concepts, object: Concepts, core: Core) -> float:
    return _fit(relation.subject_kinds, subject, core, SUBJECT_FITS, SUBJECT_DIFFERS) + _fit(
        relation.object_kinds, object, core, OBJECT_FITS, OBJECT_DIFFERS
    )


def _fit(kinds: Collection[str], known: Concepts, core: Core, fits: float, differs: float) -> float:
    wanted = core.concepts.keys() & kinds
    if not wanted or not known:
        return 0
    return fits if wanted & known else differs


def unsettle_ends(relation: str) -> None:
    """After its kinds may have changed."""
    Triple.objects.filter(relation=relation).update(outdated=True)
