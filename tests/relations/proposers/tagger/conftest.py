import pytest

from relations.proposers.tagger import Tagger
from relations.proposers.tagger.tagger import SHIPPED, TOKENIZER_FILE
from relations.proposers.tagger.words import Splitter


@pytest.fixture(scope="session")
def tagger():
    return Tagger()


@pytest.fixture(scope="session")
def splitter():
    return Splitter(SHIPPED / TOKENIZER_FILE)
