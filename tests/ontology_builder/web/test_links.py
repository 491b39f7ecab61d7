"""Forms and links lead where their page means them to."""

import re
from collections import Counter

from django.urls import get_resolver

from relations.models import Triple
from review.audit.totals import totals
from review.models import Vote
from tests.support.factories import make_triple


def test_no_two_addresses_share_a_name():
    named = get_resolver().reverse_dict
    addresses = Counter({name: len(named.getlist(name)) for name in named if isinstance(name, str)})
    assert [name for name, count in addresses.items() if count > 1] == []


def test_the_adjudication_form_rules_at_once_and_keeps_its_note(as_admin):
    triple = make_triple("Vim", "isa", "text editor")
    Triple.objects.update(status="disputed")
    page = as_admin.get("/manage/adjudication/").text
    action = re.search(rf'action="([^"]*/{triple.pk}/[^"]*)"', page)[1]
    as_admin.post(action, {"verdict": "accept", "comment": "It says so."})
    assert list(Vote.objects.values_list("verdict", "comment")) == [("accept", "It says so.")]


def test_the_dashboard_counts_no_withdrawn_triple_as_auto_rejected(as_admin):
    gone = make_triple("Vim", "isa", "text editor")
    make_triple("Git", "isa", "thing")
    Triple.objects.update(status="auto_rejected")
    Triple.objects.filter(pk=gone.pk).update(withdrawn="no_evidence")
    listed = as_admin.get("/triples/?relation=isa&status=auto_rejected").context["page"].paginator.count
    assert totals().by_relation["isa"]["auto_rejected"] == totals().spared == listed == 1
