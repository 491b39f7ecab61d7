import pytest

from classifiers.models import Side
from ontology_builder.jobs.running import run_waiting_jobs
from ontology_builder.services.settling import settle
from relations.models import Job, Status, Triple
from review.audit.thresholds import set_by_hand
from review.decisions import updating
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


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("most", "is_left"), [(0, True), (1000, False)])
def test_the_server_leaves_a_long_catching_up_to_a_job(settings, monkeypatch, most, is_left):
    build("Zig", ("Zig", "isa", "tiny optimizing compiler", 0.4))
    settings.IS_SERVER = True
    monkeypatch.setattr(updating, "MOST_IN_A_REQUEST", most)
    set_by_hand("isa", "accept", 0.36)
    placed = Triple.objects.filter(subject__label="tiny optimizing compiler", status="auto_accepted")
    assert Triple.objects.get(evidence__document__title="Zig").status == "auto_accepted"
    assert (Job.objects.filter(state="waiting").count(), placed.exists()) == (is_left, not is_left)
    run_waiting_jobs()
    assert placed.exists() and not Job.objects.exclude(state="done").exists()
