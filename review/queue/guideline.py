"""What annotators are told counts as a right triple. Admins may rewrite it."""

from django.contrib.auth.models import User
from django.db import transaction

from relations.models import AddedRelation, Setting
from review.decisions import history
from review.models import Action, Change

NAME = "guideline"
GENERAL = "general"
DEFAULT = {
    GENERAL: (
        "Accept a claim if a sentence on the card states it, and it would make sense in an IT ontology to someone "
        "who has not read the page. What you know from elsewhere does not count.\n\n"
        "Reject what is denied, planned, imagined or only alleged. Reject a term that is a fragment (“and free”), "
        "that says nothing (“way”, “thing”, “many features”) or that needs the page (“this approach”).\n\n"
        "“It” or “the company” may stand for a term, provided the card names the right one. "
        "If a claim is nearly right, fix it."
    ),
    "isa": (
        "The first term is a kind of the second, or one example of it.\n\n"
        "Yes: “Lisp is a programming language”, “browsers such as Firefox”, “a type of”, “one of the”.\n\n"
        "No: a part, member, version or successor; a second name for the same thing; a property such as “free”."
    ),
    "usedFor": (
        "The second term is a task or a field that the first one serves.\n\n"
        "Yes: “used to compress files”, “designed for”, “a tool for”, “lets users edit images”.\n\n"
        "No: who uses it, what it runs on, what it is written in, or why something happened."
    ),
    "produces": (
        "The first term makes the second. Check the direction: the maker comes first.\n\n"
        "Yes: developed, designed, wrote, published, released, manufactures, generates.\n\n"
        "No: owning, buying, founding or causing; only selling, maintaining or standardising."
    ),
    "provides": (
        "The first term offers its users the second, as a feature or a service.\n\n"
        "Yes: provides, offers, supports, “has a spell checker”, “a provider of”.\n\n"
        "No: plain parts or members, requirements, history, or what it is based on."
    ),
}


def guideline() -> dict[str, str]:
    added = dict(AddedRelation.objects.exclude(guideline="").values_list("name", "guideline"))
    return {**DEFAULT, **added, **Setting.read(NAME, {})}


@transaction.atomic
def rewrite(user: User, sections: dict[str, str]) -> None:
    """A section left empty returns to the default."""
    before = Setting.read(NAME, {})
    after = {name: text for name, text in sections.items() if text and text != DEFAULT[name]}
    if after != before:
        Setting.write(NAME, after)
        history.record(user, Action.GUIDELINE, "Edited the guideline", before=before)


def undo_rewrite(change: Change) -> None:
    Setting.write(NAME, change.data["before"])
