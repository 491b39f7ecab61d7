"""The serial step that gives each piece of evidence its terms and its triple."""

import random
from urllib.parse import quote

from django.db import transaction

from relations.models import Evidence, Term, Triple


@transaction.atomic
def resolve() -> None:
    for evidence in Evidence.objects.filter(triple=None).order_by("-score"):
        subject, object = term_for(evidence.subject_text), term_for(evidence.object_text)
        lottery = random.Random(f"{subject.slug} {evidence.relation} {object.slug}").random()
        best = {"score": evidence.score, "lane": evidence.lane, "doubt": evidence.doubt, "lottery": lottery}
        triple, _ = Triple.objects.get_or_create(best, subject=subject, relation=evidence.relation, object=object)
        Evidence.objects.filter(pk=evidence.pk).update(triple=triple)


def term_for(name: str) -> Term:
    return Term.objects.get_or_create({"label": name}, slug=quote(name.lower().replace(" ", "_"), safe=""))[0]
