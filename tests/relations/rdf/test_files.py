import csv
import io
import json
import threading

import pytest
from django.db import connection

from ontology_builder.cli import main
from ontology_builder.services.settling import settle
from relations.lib.errors import UserError
from relations.lib.snapshot import consistent_read
from relations.models import Evidence, Term
from relations.rdf.metadata import stored_metadata
from relations.rdf.write import tables
from relations.rdf.write.files import export_file
from relations.terms.editing import merge
from tests.support.ontologies import exported, fact, judged, state_again

pytestmark = pytest.mark.usefixtures("no_core")


def rows(**options):
    return [json.loads(line) for line in exported(".jsonl", **options).splitlines()]


def test_a_table_has_a_row_for_each_triple_and_page():
    triple = fact("gzip", "isa", "program", score=0.99)
    state_again(triple, "Zip", subject_text="GNU zip", score=0.4, proposers=["patterns", "tagger"])
    weaker = triple.evidence.get(document__title="Zip")
    weaker.pk, weaker.score, weaker.sentence = None, 0.2, "Again."
    weaker.save()
    first, second = rows()
    assert second["page"] == "gzip"
    assert first == {
        **{"page": "Zip", "subject": "GNU zip", "relation": "isa", "object": "program", "subject_term": "gzip"},
        **{"object_term": "program", "score": 0.99, "status": "auto_accepted", "sentence": "From Zip."},
        "proposers": ["patterns", "tagger"],
        "source": "https://example.org/Zip",
        **{"subject_iri": "https://example.org/it-ontology#gzip", "subject_kind": "class"},
        **{"object_iri": "https://example.org/it-ontology#program", "object_kind": "class"},
    }


def test_a_link_that_no_page_states_has_an_empty_page_and_sentence():
    fact("web server", "isa", "server").evidence.update(document=None, sentence="", proposers=["backbone"])
    assert [(row["page"], row["sentence"], row["subject"]) for row in rows()] == [("", "", "web server")]


def test_every_status_is_given_only_on_request(annotator):
    fact("a", "isa", "b")
    fact("c", "isa", "d", score=0.4)
    judged(annotator, "e", "isa", "f", "reject")
    assert [row["status"] for row in rows()] == ["auto_accepted"]
    assert [row["status"] for row in rows(every_status=True)] == ["auto_accepted", "queued", "rejected"]


def test_a_merge_leaves_no_row_for_the_old_triple():
    old, new = (fact(name, "isa", "editor") for name in ("vi", "vim"))
    merge(old.subject, new.subject)
    settle()
    assert [(row["page"], row["subject_term"]) for row in rows(every_status=True)] == [("vi", "vim"), ("vim", "vim")]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1+1", "@SUM(A1)", "\t=1", " =1"])
def test_a_csv_cell_never_starts_a_formula(text):
    fact("a", "isa", "b")
    Term.objects.update(label=text)
    Evidence.objects.update(sentence=text, subject_text='say "a;b",\nc')
    (row,) = csv.DictReader(io.StringIO(exported(".csv").decode(), newline=""))
    assert tuple(row) == tables.COLUMNS
    assert row["sentence"] == row["subject_term"] == "'" + text
    assert (row["subject"], row["score"]) == ('say "a;b",\nc', "1.0")


def test_a_failed_export_leaves_the_old_file(tmp_path, monkeypatch):
    def fill_the_disk(*_):
        yield ("half",) * len(tables.COLUMNS)
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(tables, "rows", fill_the_disk)
    (path := tmp_path / "it.jsonl").write_text("old")
    with pytest.raises(UserError, match="No space left"):
        export_file(path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_an_export_keeps_a_link_and_its_file_s_permissions(tmp_path):
    (real := tmp_path / "real.ttl").touch(mode=0o600)
    (link := tmp_path / "link.TTL").symlink_to(real)
    export_file(link)
    assert link.is_symlink()
    assert (real.stat().st_mode & 0o777, "owl:Ontology" in real.read_text()) == (0o600, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["it.docx"], "use .owl, .rdf"),
        (["missing/it.owl"], "there is no folder"),
        (["x" * 300 + ".owl"], "too long"),
        (["it.owl", "--all"], "use .csv or .jsonl"),
        (["it.csv", "--skos"], "needs an RDF format"),
        (["it.owl", "--base-iri", "mine"], "cannot be a base IRI"),
        (["it.owl", "--release", "9"], "no release named '9'"),
    ],
)
def test_the_command_names_the_cause_and_writes_nothing(tmp_path, capsys, arguments, cause):
    assert main(["export", str(tmp_path / arguments[0]), *arguments[1:]]) == 1
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_the_command_reports_what_it_left_out_and_remembers_metadata_only_if_asked(tmp_path, capsys, annotator):
    fact("a", "isa", "b")
    judged(annotator, "c", "isa", "c")
    path = str(tmp_path / "it.ttl")
    assert main(["export", path, "--title", "Once"]) == 0
    assert capsys.readouterr() == (
        f"Wrote 1 triple and 2 terms to {path}.\n",
        "Left out “c is a c”: both ends are the same term.\n",
    )
    assert stored_metadata().title == "IT ontology"
    main(["export", path, "--title", "Kept", "--remember"])
    assert stored_metadata().title == "Kept"


@pytest.mark.django_db(transaction=True)
def test_an_export_sees_one_moment_and_holds_up_no_writer():
    def rename():
        Term.objects.update(label="renamed")
        connection.close()

    fact("a", "isa", "b")
    with consistent_read():
        assert not Term.objects.filter(label="renamed").exists()
        (writer := threading.Thread(target=rename)).start()
        writer.join(timeout=20)
        assert not writer.is_alive()
        assert not Term.objects.filter(label="renamed").exists()
    assert Term.objects.filter(label="renamed").count() == 2
