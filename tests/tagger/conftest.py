import pytest

from relations.tagger import Tagger
from relations.tagger.tagger import SHIPPED, TOKENIZER_FILE
from relations.tagger.words import Splitter


@pytest.fixture(scope="session")
def tagger():
    return Tagger()


@pytest.fixture(scope="session")
def splitter():
    return Splitter(SHIPPED / TOKENIZER_FILE)
