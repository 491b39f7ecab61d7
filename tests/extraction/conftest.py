import pytest
from django.conf import settings

from classifiers.extraction import cached_parser, extract
from classifiers.recipe import Recipe
from relations.pages import SourcePage
from relations.text.document import Document


@pytest.fixture(scope="session")
def parse():
    def run(title, text, **fields):
        return Document(
            SourcePage(title, text, **fields), cached_parser("spacy", settings.PARSER_MODEL).parse([text])[0]
        )

    return run


@pytest.fixture
def findings():
    def run(title, text, claims=(), floor=None, added=(), switched_off=(), **fields):
        floor = settings.CANDIDATE_FLOOR if floor is None else floor
        recipe = Recipe("spacy", settings.PARSER_MODEL, floor, added, switched_off)
        return extract(recipe, [(SourcePage(title, text, **fields), claims)])[0]

    return run
