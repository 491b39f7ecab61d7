import pytest

from classifiers.models import Side
from ontology_builder.services.settling import settle
from relations.models import Status, Triple
from review.audit.thresholds import set_by_hand
from tests.support.curating import build


@pytest.mark.django_db(transaction=True)
def test_a_low_threshold_settles_though_a_placement_rescores_the_triple():
    build("Zig", ("Zig", "isa", "C compiler", 0.95))
    build("Notes", ("C compiler", "isa", "compiler", 0.2), ("disk cache", "isa", "cache", 0.2))
    set_by_hand("isa", Side.ACCEPT, 0.01)
    before = list(Triple.objects.order_by("pk").values_list("status", "clears", "withdrawn"))
    settle()
    assert list(Triple.objects.order_by("pk").values_list("status", "clears", "withdrawn")) == before
    assert Triple.objects.get(subject__label="C compiler", object__label="compiler").status == Status.AUTO_ACCEPTED
