import pytest
from django.contrib.auth.models import User

from relations.models import Term
from review.models import Vote
from tests.support.desk import status
from tests.support.factories import make_triple

HEADER = "subject,relation,object,annotator,verdict\n"


def test_the_latest_file_decides_and_the_first_verdict_alone_is_independent(run, saved):
    triple = make_triple("Gzip", "isa", "file format")
    for verdict in "reject", "accept", "reject":
        votes = saved("votes.csv", f"{HEADER}Gzip,isa,file format,kim,{verdict}")
        assert "added: 1" in run("import-votes", votes) and status(triple) == f"{verdict}ed"
    assert "added: 0" in run("import-votes", votes)
    assert list(Vote.objects.order_by("pk").values_list("independent", flat=True)) == [True, False, False]


@pytest.mark.parametrize("is_stored", [False, True])
def test_both_verdicts_under_two_spellings_are_refused_and_nothing_is_stored(run, saved, is_stored):
    if is_stored:
        run("build", saved("Gzip.txt", "Gzip is a file format."))
    terms = Term.objects.count()
    votes = saved("votes.csv", f"{HEADER}Gzip,isa,file format,Zoë,accept\nGzip,isa,file formats,ZOË,reject")
    assert "line 3: ZOË gave this triple the opposite verdict on line 2" in run("import-votes", votes, status=1)
    assert (Term.objects.count(), Vote.objects.count(), User.objects.count()) == (terms, 0, 0)


def test_a_name_is_measured_as_it_would_be_stored(run, saved):
    votes = saved("votes.csv", f"{HEADER}alpha,isa,beta,{chr(0xFDFA) * 100},accept")
    assert "annotator is longer than 150" in run("import-votes", votes, status=1)
