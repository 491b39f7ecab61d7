import pytest

from review.queue.preferences import Preferences
from tests.factories import make_user


@pytest.fixture
def no_overlap(db):
    Preferences(overlap=0).write()


@pytest.fixture
def bob(db):
    return make_user("bob")
