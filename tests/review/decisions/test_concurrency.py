from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from classifiers.models import Threshold
from relations.models import Triple
from review.decisions.gate import regate
from review.models import Vote
from review.queue import overlap
from review.queue.preferences import Preferences
from tests.support.desk import Desk, queued
from tests.support.factories import make_user


def on_own_connection(work):
    try:
        work()
    finally:
        connection.close()


def at_once(*works):
    with ThreadPoolExecutor(len(works)) as pool:
        list(pool.map(on_own_connection, works))


def test_eight_people_at_once_give_each_triple_just_the_votes_it_needs(transactional_db):
    Preferences(overlap=0.3).write()
    triples = queued(80)
    users = [make_user(f"person{n}") for n in range(8)]
    at_once(*(lambda user=user: Desk(user).finish() for user in users))
    for user in users:
        Desk(user).finish()
    needed = {each.pk: 1 + overlap.is_drawn(each.lottery, 0.3) for each in triples}
    assert Counter(Vote.objects.values_list("triple", flat=True)) == needed


def test_a_request_sent_several_times_at_once_is_one_vote(transactional_db, annotator):
    queued(1)
    desks = [Desk(annotator) for _ in range(4)]
    at_once(*(lambda desk=desk: desk.act("accept", token="0" * 32) for desk in desks))
    assert Vote.objects.count() == 1


def test_regating_never_overwrites_a_vote(transactional_db, annotator):
    queued(30)
    desk = Desk(annotator)

    def move_threshold():
        for n in range(30):
            Threshold.objects.update(accept_from=0.1 if n % 2 == 0 else 0.9)
            regate(Triple.objects.filter(subject__blocked=False))

    at_once(lambda: desk.finish("reject"), move_threshold)
    desk.finish("reject")
    assert set(Triple.objects.values_list("status", flat=True)) == {"rejected"}
