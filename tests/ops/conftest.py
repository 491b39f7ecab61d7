import pytest

from ontology_builder.progress import Progress
from relations.pages import SourcePage
from tests.ops.pages import made_up_pages


@pytest.fixture
def pages():
    return [SourcePage(**page) for page in made_up_pages(40)]


@pytest.fixture
def progress():
    return Progress()
