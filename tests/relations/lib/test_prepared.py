import pytest

from relations.lib.prepared import MOST_IDS, prepared
from relations.models import Triple
from tests.support.desk import queued


def above(ids, score):
    like = Triple.objects.filter(relation__contains="s")  # puts a % among the parameters
    return like.filter(pk__in=ids, score__gt=score).order_by("pk").values_list("pk", "subject__label")


@pytest.mark.parametrize("count", [0, 1, 3, MOST_IDS + 1])
def test_a_prepared_query_answers_as_the_plain_one_each_time(db, count):
    ids, query = [each.pk for each in queued(MOST_IDS + 3)], prepared(above)
    for some, score in (ids[:count], 0), (ids[2 : count + 2], 0), (ids[:count], 0.4485):
        assert query(some, score) == list(above(some, score))
