import csv
import json
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.metrics.agreement import AnnotationTask
from sklearn.metrics import cohen_kappa_score

from relations.lib.errors import UserError
from review.decisions import votes
from review.decisions.vote_files import import_votes
from review.models import Vote
from review.queue.agreement import report, statistics
from tests.support.desk import queued, status

HEADER = "subject,relation,object,annotator,verdict\n"


def published(shared, name):
    with (shared / "agreement" / name).open() as file:
        return [[cell for cell in row[1:] if cell] for row in list(csv.reader(file))[1:]]


def test_the_published_examples(shared):
    assert round(statistics.krippendorff_alpha(published(shared, "krippendorff_example.csv")), 3) == 0.743
    assert round(statistics.fleiss_kappa(published(shared, "fleiss1971_diagnoses.csv")), 3) == 0.430


def test_kappa_of_a_small_table():
    table = Counter({("y", "y"): 20, ("y", "n"): 5, ("n", "y"): 10, ("n", "n"): 15})
    assert (statistics.raw_agreement(table), statistics.cohen_kappa(table)) == pytest.approx((7 / 10, 2 / 5))


@pytest.mark.parametrize("pairs", [[], [("y", "y")] * 9])
def test_figures_are_undefined_without_items_or_variety(pairs):
    table = Counter(pairs)
    assert statistics.cohen_kappa(table) is statistics.kappa_interval(table) is None
    assert statistics.fleiss_kappa(pairs) is statistics.krippendorff_alpha(pairs) is None


@given(st.lists(st.tuples(st.sampled_from("yn"), st.sampled_from("yn")), min_size=1, max_size=30))
def test_the_figures_match_scikit_learn_and_nltk(pairs):
    if len({verdict for pair in pairs for verdict in pair}) == 1:
        return
    task = AnnotationTask([(who, at, said) for at, pair in enumerate(pairs) for who, said in enumerate(pair)])
    assert statistics.cohen_kappa(Counter(pairs)) == pytest.approx(cohen_kappa_score(*zip(*pairs, strict=True)))
    assert statistics.krippendorff_alpha(pairs) == pytest.approx(task.alpha())
    assert statistics.fleiss_kappa(pairs) == pytest.approx(task.pi())


def test_the_interval_covers_the_true_kappa_and_stays_wide_on_few_items():
    cells, true_kappa = [("y", "y"), ("y", "n"), ("n", "y"), ("n", "n")], (0.8 - 0.58) / (1 - 0.58)
    samples = np.random.default_rng(0).multinomial(40, [0.6, 0.1, 0.1, 0.2], 300)
    intervals = [statistics.kappa_interval(Counter(dict(zip(cells, each, strict=True)))) for each in samples]
    assert 0.92 <= np.mean([low <= true_kappa <= high for low, high in intervals]) <= 0.99
    assert statistics.kappa_interval(Counter({("y", "y"): 3, ("n", "n"): 2}))[0] < 0.3


def test_only_independent_first_verdicts_count(annotator, bob, admin, as_admin):
    same, opposed, alone = queued(3)
    for triple, verdicts in (same, ("accept", "accept")), (opposed, ("accept", "reject")), (alone, ("reject",)):
        for user, verdict in zip((annotator, bob), verdicts, strict=False):
            votes.cast(user, triple, verdict, seconds=4)
    votes.cast(bob, opposed, "accept")
    votes.cast(admin, alone, "accept", Vote.Purpose.BULK)
    (pair,) = report.pairs(report.shared_items())
    assert (pair.a, pair.b, pair.n, pair.agreement, pair.kappa) == ("ann", "bob", 2, 1 / 2, 0)
    assert report.team_agreement() == (1 / 2, 2)
    assert report.annotators(report.shared_items())[0] == report.Person("ann", 3, 2 / 3, 4, 2, 1 / 2, 0)
    assert "50%" in as_admin.get("/manage/agreement/").text


def test_votes_are_imported_once_and_measured_from_the_command_line(command, tmp_path):
    said = {"kim": "aaar", "lee": "aarr"}
    rows = [
        f"Tool{n},ISA,compiler,{name},{'Accept' if verdict == 'a' else 'reject'}\n"
        for name, verdicts in said.items()
        for n, verdict in enumerate(verdicts)
    ]
    (tmp_path / "votes.csv").write_text(HEADER + "".join(rows))
    assert "Votes added: 8" in command("import-votes", tmp_path / "votes.csv").stdout
    figures = json.loads(command("agreement", "--json").stdout)
    assert (figures["alpha"], figures["fleiss_kappa"]) == pytest.approx((8 / 15, 7 / 15))
    assert figures["pairs"][0] | {"interval": 0} == {
        **{"a": "kim", "b": "lee", "n": 4},
        **{"agreement": 3 / 4, "kappa": 1 / 2, "interval": 0},
    }
    assert "kim, lee" in command("agreement").stdout


def test_an_imported_vote_decides_the_stored_triple_and_a_second_import_adds_nothing(annotator, tmp_path):
    file = tmp_path / "votes.csv"
    file.write_text(HEADER + "GCC,isa,compiler,ANN,accept\n")
    assert import_votes(file).added == 1
    file.write_text(HEADER + "GCC,isa,compilers,ann,accept\nGCC,isa,compiler,kim,reject\n")
    again = import_votes(file)
    assert (again.added, again.known, again.new_triples, again.new_people) == (1, 1, 0, 1)
    assert status(annotator.votes.get().triple) == "disputed"


@pytest.mark.parametrize(
    ("row", "cause"),
    [("a,isa,c,kim,maybe", "accept or reject"), ("a,likes,c,kim,accept", "likes"), ("a,isa,b,Kim,reject", "opposite")],
)
def test_a_bad_row_is_named_and_nothing_is_stored(db, tmp_path, row, cause):
    (tmp_path / "votes.csv").write_text(f"{HEADER}a,isa,b,kim,accept\n{row}\n")
    with pytest.raises(UserError, match=f"votes.csv, line 3.*{cause}"):
        import_votes(tmp_path / "votes.csv")
    assert not Vote.objects.exists()
