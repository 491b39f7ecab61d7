"""Adding pages from the browser, and the life of a job."""

import threading
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection
from django.utils import timezone
from playwright.sync_api import expect

from classifiers.models import ModelVersion
from classifiers.scoring.versions import active_model
from ontology_builder.jobs import dispatch, running
from ontology_builder.pipeline import extracting
from ontology_builder.services import building, imports, models
from relations.lib.errors import UserError
from relations.lib.locks import is_locked, lock, terms_lock
from relations.models import Document, Evidence, Job, Term, UploadPart
from tests.support.pages import store_pages
from tests.support.uploading import finished, send_ontology, subclasses

ZIG = b"Zig is a programming language."


def upload(client, **files):
    sent = [SimpleUploadedFile(name.replace("_", "."), content) for name, content in files.items()]
    return client.post("/manage/sources/upload/", {"uploads": sent}, follow=True)


def in_another_thread(function):
    results = []

    def call():
        try:
            results.append(function())
        except UserError as error:
            results.append(error)
        finally:
            connection.close()

    thread = threading.Thread(target=call)
    thread.start()
    thread.join()
    return results[0]


def test_uploaded_files_become_pages_and_are_then_dropped(as_admin):
    upload(as_admin, Zig_txt=ZIG, more_csv=b"title,text\nNim,Nim is a compiler.\n")
    running.run_waiting_jobs()
    assert "Pages: 2 new" in as_admin.get(Job.objects.get().get_absolute_url()).text
    assert set(Evidence.objects.exclude(document=None).values_list("document__title", flat=True)) == {"Zig", "Nim"}
    assert not UploadPart.objects.exists()


def test_a_broken_upload_is_named_as_its_sender_knows_it(as_admin, settings):
    upload(as_admin, pages_jsonl=b'{"title": "Zig", "text": "Zig is a language."}\n{"title": ')
    running.run_waiting_jobs()
    job = Job.objects.get()
    assert job.state == Job.State.FAILED
    assert job.message.startswith("pages.jsonl") and "line 2" in job.message
    assert not Document.objects.exists()


def test_a_note_on_an_upload_names_no_folder_of_the_server(as_admin, settings):
    upload(as_admin, pages_csv=b"title,text\nZig,Zig is a language.\nEmpty,\n")
    running.run_waiting_jobs()
    assert Job.objects.get().warnings
    assert str(settings.HOME) not in as_admin.get("/manage/jobs/").text


@pytest.mark.parametrize(
    ("files", "reason"),
    [({}, "Choose at least one"), ({"a_txt": b""}, "a.txt is empty"), ({"a_txt": ZIG * 9}, "up to")],
)
def test_an_upload_that_cannot_be_used_is_refused_at_once(as_admin, settings, files, reason):
    settings.UPLOAD_LIMIT = 100
    response = upload(as_admin, **files)
    assert response.status_code == 400 and reason in str(response.context["upload_form"].errors)
    assert not Job.objects.exists()


def add_from_wiki(client, sources, **fields):
    fields = {"sources": sources, "depth": 1, "max_pages": 10, "contact": "ada@example.org", **fields}
    return client.post("/manage/sources/wiki/", fields)


@pytest.mark.parametrize("address", ["http://127.0.0.1:9/wiki/Zig", "wikipedia:https://localhost:9/wiki/Zig"])
def test_the_browser_cannot_name_another_host(as_admin, address):
    assert "sources" in add_from_wiki(as_admin, f"Zig\n{address}").context["wiki_form"].errors
    assert not Job.objects.exists()


def test_the_browser_cannot_name_a_file(as_admin, tmp_path):
    (file := tmp_path / "Zig.txt").write_bytes(ZIG)
    add_from_wiki(as_admin, str(file))
    [source] = Job.objects.get().arguments["sources"]
    assert source.startswith("wikipedia:")


def test_wikipedia_needs_a_contact(as_admin, monkeypatch):
    monkeypatch.delenv("ONTOLOGY_BUILDER_CONTACT", raising=False)
    assert "nobody to contact" in add_from_wiki(as_admin, "Category:Compilers", contact="").text


def test_asking_twice_starts_one_job(as_admin):
    assert add_from_wiki(as_admin, "Zig").url == add_from_wiki(as_admin, "Zig").url


def test_a_waiting_job_says_when_nothing_will_run_it(as_admin):
    assert "No worker is running" in upload(as_admin, Zig_txt=ZIG).text
    assert as_admin.get("/health/").json()["status"] == "degraded"
    with lock(dispatch.LOCK):
        assert "No worker" not in as_admin.get("/manage/sources/").text
        assert as_admin.get("/health/").json()["status"] == "ok"


def test_only_a_job_that_goes_on_says_so(as_admin):
    job = Job.start("extract", "Test")

    def says_so():
        return "You can leave" in as_admin.get(job.get_absolute_url()).text

    assert not says_so()
    with lock(dispatch.LOCK):
        assert says_so()
        running.cancel(job)
        assert not says_so()


def test_a_cancelled_job_keeps_what_it_did_and_a_retry_finishes_it(as_admin, pages, monkeypatch):
    store_pages(pages)
    job = Job.start("extract", "Test")
    store = extracting.store_extracted

    def store_then_cancel(*extracted):
        store(*extracted)
        as_admin.post(f"/manage/jobs/{job.pk}/cancel/")

    with monkeypatch.context() as patch:
        patch.setattr(extracting, "store_extracted", store_then_cancel)
        patch.setattr("ontology_builder.pipeline.progress.SAVE_SECONDS", 0)
        running.run_waiting_jobs()
    assert Job.objects.get().state == Job.State.CANCELLED
    assert Evidence.objects.exists() and not Evidence.objects.filter(triple=None).exists()
    assert "not yet extracted" in as_admin.get("/manage/sources/").text

    as_admin.post(f"/manage/jobs/{job.pk}/retry/")
    running.run_waiting_jobs()
    assert Job.objects.get().state == Job.State.DONE
    assert not extracting.pending_documents().exists()


def test_a_job_whose_process_keeps_dying_fails(db):
    Job.start("extract", "Test")
    states = []
    for _ in range(running.MOST_INTERRUPTIONS):
        Job.objects.update(state=Job.State.RUNNING)
        running.requeue_interrupted_jobs()
        states.append(Job.objects.get().state)
    assert states == ["waiting"] * 4 + ["failed"]


def test_a_job_is_run_again_after_a_passing_database_fault(db, monkeypatch):
    faults = [OperationalError("deadlock detected")]

    def settle():
        if faults:
            raise faults.pop()

    monkeypatch.setattr(building, "settle", settle)
    Job.start("extract", "Test")
    running.run_waiting_jobs()
    assert Job.objects.values_list("state", "interruptions").get() == ("done", 1)


def test_a_job_that_has_lost_its_worker_does_not_look_busy(as_admin):
    Job.objects.create(kind="extract", title="Test", state=Job.State.RUNNING, stage="Reading")
    page = as_admin.get("/manage/jobs/").text
    assert "Stalled" in page and "<progress" not in page


def test_the_files_of_an_old_cancelled_upload_are_dropped(as_admin):
    upload(as_admin, Zig_txt=ZIG)
    Job.objects.update(state=Job.State.CANCELLED, created=timezone.now() - timedelta(days=8))
    old = Job.objects.get()
    upload(as_admin, Nim_txt=ZIG)
    running.retry(old)
    running.run(old)
    assert "Send it again" in Job.objects.get(pk=old.pk).message
    assert UploadPart.objects.count() == 1


def test_a_lock_keeps_out_other_threads_but_not_its_own(db):
    def edit_terms():
        with terms_lock(wait=0.1):
            return "edited"

    with terms_lock():
        assert edit_terms() == "edited"
        assert isinstance(in_another_thread(edit_terms), UserError)
    assert in_another_thread(edit_terms) == "edited"
    assert not is_locked("terms")


def test_an_admin_uploads_cancels_retries_and_watches_in_a_browser(browse_as, admin):
    tab = browse_as(admin)
    tab.goto("/manage/sources/")
    tab.set_input_files("[name=uploads]", {"name": "Zig.txt", "mimeType": "text/plain", "buffer": ZIG})
    tab.get_by_role("button", name="Upload").click()
    tab.get_by_role("button", name="Cancel").click()
    tab.get_by_role("button", name="Retry").click()
    expect(tab.locator("#jobs")).to_contain_text("No worker is running")
    running.run_waiting_jobs()
    expect(tab.locator("#jobs")).to_contain_text("Pages: 1 new", timeout=20_000)


def cancel_during(monkeypatch, client, module, name):
    """Presses Cancel when the job calls this function. Gives what the page then said."""
    said, original = [], getattr(module, name)

    def cancel_first(*arguments, **options):
        said.append(client.post(f"/manage/jobs/{Job.objects.get().pk}/cancel/", follow=True).text)
        return original(*arguments, **options)

    monkeypatch.setattr(module, name, cancel_first)
    return said


@pytest.mark.parametrize(("step", "in_time"), [("usable_model", True), ("settle", False)])
def test_a_cancelled_model_switch_does_not_happen_or_was_too_late(as_admin, monkeypatch, step, in_time):
    first = active_model()
    second = ModelVersion.objects.create(parser=first.parser, starter=first.starter)
    as_admin.post(f"/manage/models/{second.pk}/use/")
    said = cancel_during(monkeypatch, as_admin, models, step)
    job = finished()
    assert (job.state, active_model()) == (("cancelled", first) if in_time else ("done", second))
    assert ("are as they were" if in_time else "too late") in said[0]


@pytest.mark.parametrize(("step", "in_time"), [("read_ontology", True), ("store_ontology", False)])
def test_a_cancelled_import_does_not_happen_or_was_too_late(as_admin, monkeypatch, step, in_time):
    send_ontology(as_admin, "terms.ttl", subclasses("http://a.example/", ("Router", "Device")))
    said = cancel_during(monkeypatch, as_admin, imports, step)
    assert (finished().state, Term.objects.exists()) == (("cancelled", False) if in_time else ("done", True))
    assert ("Nothing was imported" if in_time else "too late") in said[0]


@pytest.mark.parametrize(
    ("step", "stored", "words"),
    [("take_in", 0, "No page was added"), ("extract_pending", 1, "Still to be extracted, by Retry")],
)
def test_a_cancelled_upload_says_what_it_kept_and_what_waits(as_admin, monkeypatch, step, stored, words):
    upload(as_admin, Zig_txt=ZIG)
    cancel_during(monkeypatch, as_admin, building, step)
    job = finished()
    assert (job.state, Document.objects.count()) == ("cancelled", stored) and words in job.message
