import json

import pytest

from relations.lib.errors import UserError
from relations.models import Document, OutsideCandidate
from relations.proposers.candidate_files import candidate_rows, read_claims, store_claims

HEADER = "subject,relation,object,sentence,page,score\n"
ROW = "Zed,isa,editor,Zed is an editor.,Zed,0.9\n"


def claims_in(tmp_path, text, system="llm", encoding="utf-8"):
    path = tmp_path / "candidates.csv"
    path.write_text(text, encoding=encoding)
    return read_claims(candidate_rows(path), system)[0]


def test_a_spreadsheets_file_reads_as_a_clean_one(tmp_path):
    saved = "Run 7\n\nSubject;Relation;Object;Sentence;Page;Score\n;;;;;\nZed;Is-A;editor;Zed is an editor.;Zed;0,9\n"
    assert claims_in(tmp_path, saved, encoding="utf-16") == claims_in(tmp_path, HEADER + ROW)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Zed,likes,editor,Zed is an editor.,,\n", "line 3: 'likes' is not a relation"),
        ("Zed,isa,editor,Zed is an editor.,,87\n", "line 3: the score '87'"),
        ("Zed,isa,editor,Zed is an editor.,,nan\n", "line 3: the score 'nan'"),
        ("Zed,isa,,Zed is an editor.,,\n", "line 3: `object` is empty"),
        (f"Zed,isa,{'x' * 301},Zed is an editor.,,\n", "line 3: `object` is longer"),
    ],
)
def test_a_bad_row_is_named(db, tmp_path, row, message):
    with pytest.raises(UserError, match=message):
        claims_in(tmp_path, HEADER + ROW + row)


@pytest.mark.parametrize("system", ["", "Tagger", "a" * 51, "<b>"])
def test_a_system_cannot_take_just_any_name(tmp_path, system):
    with pytest.raises(UserError, match="cannot name a system"):
        claims_in(tmp_path, HEADER + ROW, system)


def test_importing_again_adds_nothing_but_takes_a_new_score(db, tmp_path):
    text = HEADER + ROW + "Ant,isa,tool,Ant is a tool.,,\n"
    assert store_claims(claims_in(tmp_path, text)) == 2
    Document.objects.update(pending=False)
    assert store_claims(claims_in(tmp_path, text)) == 0
    assert store_claims(claims_in(tmp_path, text.replace("0.9", "40%"))) == 1
    assert set(OutsideCandidate.objects.values_list("document__title", "document__pending", "score")) == {
        ("Zed", True, 0.4),
        ("", False, None),
    }


def test_a_claim_that_we_do_not_back_waits_until_its_system_has_a_threshold(workspace, tmp_path):
    candidates, export = tmp_path / "candidates.csv", tmp_path / "all.jsonl"
    candidates.write_text(HEADER + ROW + "Zed,produces,toast,Zed is an editor.,Zed,1\n")

    def rows():
        workspace.output("export", export, "--all")
        return {row["object"]: row for row in map(json.loads, export.read_text().splitlines())}

    workspace.output("import-candidates", candidates, "--system", "llm")
    workspace.output("threshold", "produces", "--set", "0")
    before = rows()
    assert all(name in before["editor"]["proposers"] for name in ("llm", "tagger"))
    assert before["toast"]["status"] == "queued"
    workspace.output("threshold", "system:llm", "--set", "0")
    assert rows()["toast"]["status"] == "auto_accepted"
