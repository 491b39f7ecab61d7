import os
import shutil

import hypothesis
import pytest
from django.conf import settings
from django.db import connections
from django.test import Client

from classifiers.scoring.extraction import cached_parser, extract
from classifiers.scoring.recipe import Recipe
from ontology_builder import cli
from ontology_builder.pipeline.progress import Progress
from relations.core.choice import choose_core
from relations.language.parsed import ParsedText
from relations.values.documents import SourceDocument
from relations.values.findings import Work
from review.queue.preferences import Preferences
from tests.support.factories import PASSWORD, make_user
from tests.support.needs import SHARED, need, need_program
from tests.support.pages import made_up_pages
from tests.support.processes import Workspace, scratch_database

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
hypothesis.settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("django_db") or {"db", "transactional_db", "live_server"} & set(item.fixturenames):
            item.add_marker("database")
        if "browser" in item.fixturenames:
            item.add_marker("browser")


@pytest.fixture(scope="session")
def shared():
    need(SHARED.is_dir(), "the folder `shared` beside the checkout")
    return SHARED


@pytest.fixture
def annotator(db):
    return make_user("ann")


@pytest.fixture
def admin(db):
    return make_user("ada", admin=True)


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def as_annotator(annotator):
    return client_of(annotator)


@pytest.fixture
def as_admin(admin):
    return client_of(admin)


@pytest.fixture(scope="session")
def empty_home(tmp_path_factory):
    """Made once, since making the tables takes seconds."""
    Workspace(home := tmp_path_factory.mktemp("empty") / "workspace").output("status")
    return home


@pytest.fixture
def workspace(tmp_path, empty_home):
    return Workspace(shutil.copytree(empty_home, tmp_path / "workspace"))


@pytest.fixture
def command(workspace):
    """Runs `ontology-builder` in a process of its own, on an empty SQLite workspace."""
    return workspace.run


@pytest.fixture
def postgres_url():
    """An empty database, beside the one in TEST_POSTGRES_URL or DATABASE_URL."""
    server = os.environ.get("TEST_POSTGRES_URL") or os.environ.get("DATABASE_URL")
    with scratch_database(need(server, "a PostgreSQL server in TEST_POSTGRES_URL")) as url:
        yield url


@pytest.fixture
def browser(monkeypatch):
    from playwright.sync_api import sync_playwright

    firefox = os.environ.get("TEST_FIREFOX")
    program = need_program(firefox or "chromium")
    # Playwright keeps an event loop on the test's thread, which Django takes for async code.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    with sync_playwright() as playwright:
        if firefox:
            yield playwright.firefox.launch(executable_path=program, channel="moz-firefox")
        else:
            yield playwright.chromium.launch(executable_path=program, args=["--disable-background-networking"])
        connections.close_all()  # inside that loop, Django opens connections of its own


@pytest.fixture
def browse_as(live_server, transactional_db, browser):
    """Logs a user in, in real Chromium, and returns their tab."""

    def log_in(user, **context):
        tab = browser.new_context(base_url=live_server.url, **context).new_page()
        tab.goto("/login/")
        tab.fill("[name=username]", user.username)
        tab.fill("[name=password]", PASSWORD)
        with tab.expect_navigation():
            tab.keyboard.press("Enter")
        return tab

    return log_in


@pytest.fixture(scope="session")
def parse():
    def run(title, text, **fields):
        return ParsedText(
            SourceDocument(title, text, **fields), cached_parser("spacy", settings.PARSER_MODEL).parse([text])[0]
        )

    return run


@pytest.fixture
def findings():
    def run(title, text, claims=(), floor=None, added=(), switched_off=(), **fields):
        floor = settings.CANDIDATE_FLOOR if floor is None else floor
        recipe = Recipe("spacy", settings.PARSER_MODEL, floor, added, switched_off)
        return extract(recipe, [Work(SourceDocument(title, text, **fields), claims)])[0].findings

    return run


@pytest.fixture
def pages():
    return [SourceDocument(**page) for page in made_up_pages(40)]


@pytest.fixture
def progress():
    return Progress()


@pytest.fixture
def no_overlap(db):
    Preferences(overlap=0).write()


@pytest.fixture
def bob(db):
    return make_user("bob")


@pytest.fixture
def saved(tmp_path):
    def save(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return save


@pytest.fixture
def run(db, capsys):
    """Runs a command in this process, on the test's database. Gives its output, or its error."""

    def run(*arguments, status=0):
        capsys.readouterr()
        assert cli.main(list(map(str, arguments))) == status
        return capsys.readouterr()[status]

    return run


@pytest.fixture
def exported(run, tmp_path):
    def text(suffix=".ttl", *options):
        run("export", path := tmp_path / f"exported{suffix}", *options)
        return path.read_text()

    return text


@pytest.fixture
def no_core(db):
    """For tests of what pages alone give, which a core would bury under its own links."""
    choose_core(shipped=False)
