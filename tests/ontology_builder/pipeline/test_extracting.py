from dataclasses import replace

import pytest

from classifiers.models import Threshold
from classifiers.scoring import extraction
from classifiers.scoring.versions import active_model
from ontology_builder.jobs.following import run_now
from ontology_builder.pipeline import extracting
from ontology_builder.services.building import add_sources
from relations.lib.errors import UserError
from relations.models import Document, Evidence, Job, Status, Triple
from relations.models.triples import IN_ONTOLOGY
from relations.sources.options import SourceOptions
from relations.sources.storing import Intake
from relations.values.documents import SourceDocument
from review.decisions.votes import cast
from review.models import Vote
from tests.support.pages import made_up_pages, store_pages, write_pages

pytestmark = pytest.mark.django_db

ZIG = SourceDocument("Zig", "Zig is a programming language. Zig is a compiler. Zig is a toolchain.")


def build(*pages):
    store_pages(pages)
    return run_now("extract", "Test")


def isa(label):
    return Triple.objects.get(subject__label="Zig", relation="isa", object__label=label)


def rows():
    return [list(model.objects.order_by("pk").values()) for model in (Document, Evidence, Triple)]


def test_building_the_same_pages_again_changes_nothing(pages):
    assert "auto-accepted" in build(*pages)
    before = rows()
    assert store_pages(pages) == Intake(unchanged=len(pages))
    Document.objects.update(pending=True)
    build()
    assert rows() == before


def test_a_changed_page_keeps_verdicts_and_loses_what_it_no_longer_says(annotator):
    Threshold.objects.update_or_create({"accept_from": 0.3}, model=active_model(), lane="isa")
    build(ZIG)
    assert isa("compiler").status == Status.AUTO_ACCEPTED
    kept = isa("programming language").evidence.get().pk
    cast(annotator, isa("toolchain"), Vote.Verdict.ACCEPT)

    build(replace(ZIG, text="Zig is a programming language."))
    assert isa("programming language").evidence.get().pk == kept
    assert not Triple.objects.filter(subject__label="Zig", object__label="compiler", status__in=IN_ONTOLOGY).exists()
    assert isa("toolchain").status == Status.ACCEPTED
    assert Vote.objects.get().current


def test_a_new_revision_with_the_same_lead_counts_as_unchanged():
    build(replace(ZIG, revision=1, categories=("Old", "Kept")))
    assert store_pages([replace(ZIG, revision=2, categories=("Kept", "New"))]) == Intake(unchanged=1)
    page = Document.objects.get()
    assert page.revision == 2
    assert {category.name for category in page.categories.all()} == {"Kept", "New"}


def test_a_page_edited_during_its_extraction_is_extracted_again(monkeypatch):
    extract = extraction.extract

    def edit_meanwhile(recipe, work):
        store_pages([replace(ZIG, text="Zig is a linker.")])
        return extract(recipe, work)

    monkeypatch.setattr(extraction, "extract", edit_meanwhile)
    build(ZIG)
    assert {each.sentence for each in Evidence.objects.exclude(document=None)} == {"Zig is a linker."}


def test_a_page_that_breaks_extraction_is_reported_and_tried_again_later(monkeypatch, pages):
    extract = extraction.extract

    def break_on_zig(recipe, work):
        if any(each.document.title == "Zig" for each in work):
            raise RecursionError("too deep")
        return extract(recipe, work)

    with monkeypatch.context() as patch:
        patch.setattr(extraction, "extract", break_on_zig)
        build(ZIG, *pages[:2])
    assert "'Zig'" in Job.objects.get().warnings[0]
    assert set(Document.objects.filter(evidence=None).values_list("title", flat=True)) == {"Zig"}
    build()
    assert isa("compiler")


def test_a_fault_in_the_models_fails_the_job_and_blames_no_page(monkeypatch):
    monkeypatch.setattr(extraction, "extract", lambda recipe, work: 1 / 0)
    with pytest.raises(UserError, match="ZeroDivisionError"):
        build(ZIG)
    assert Document.objects.filter(pending=True, fault="").count() == 1


def test_a_higher_floor_extracts_every_page_again(settings):
    build(ZIG)
    settings.CANDIDATE_FLOOR = 1.0
    build()
    assert not Evidence.objects.exclude(document=None).exists()


def test_a_process_passes_on_why_its_models_cannot_load(settings, tmp_path):
    settings.PROCESSES, settings.PARSER = 2, "yacc"
    with pytest.raises(UserError, match="yacc"):
        build(ZIG)
    assert extracting.pending_documents().count() == 1


def test_a_broken_source_adds_nothing(tmp_path, progress):
    good, broken = (write_pages(tmp_path / name, made_up_pages(3)) for name in ("good.jsonl", "broken.jsonl"))
    broken.write_text(broken.read_text() + '{"title": "Cut')
    with pytest.raises(UserError, match=r"broken\.jsonl.*4"):
        add_sources([str(good), str(broken)], SourceOptions(), progress)
    assert not Document.objects.exists()
