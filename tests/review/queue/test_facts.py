"""What a person types is what is stored."""

import pytest

from relations.models import Status, Triple
from tests.support.curating import LOW, build
from tests.support.desk import Desk

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.parametrize("typed", ["extended CO", "Extended", "extendeds", "tracking trends"])
def test_a_fix_is_stored_as_typed(annotator, typed):
    build("Zig", ("Zig", "provides", "extended", LOW))
    Desk(annotator).act("fix", subject="Zig", relation="provides", object=typed)
    said = Triple.objects.filter(relation="provides").values_list("object__label", "status")
    assert set(said) == {("extended", Status.REJECTED), (typed, Status.ACCEPTED)}


@pytest.mark.parametrize("typed", ["harvesting metadata", "tracking trends"])
def test_an_added_purpose_is_no_kind_of_its_last_word(annotator, typed):
    build("Zig", ("Zig", "provides", "views", LOW))
    Desk(annotator).act("add", subject="Zig", relation="usedFor", object=typed)
    build("Nim", ("Nim", "provides", "views", LOW))
    assert Triple.objects.get(relation="usedFor").object.label == typed
    assert not Triple.objects.filter(subject__label=typed, object__label__in=("metadata", "trend"), withdrawn="")


def test_a_term_needs_a_letter_or_a_digit(annotator):
    build("Zig", ("Zig", "provides", "views", LOW))
    assert "is no term" in Desk(annotator).act("add", subject="Zig", relation="isa", object="!!!").json()["error"]
