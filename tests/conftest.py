import os
import subprocess
import sys

import pytest
from django.test import Client
from hypothesis import settings

from tests.factories import PASSWORD, make_user
from tests.needs import ROOT, SHARED, need, need_program

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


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


@pytest.fixture
def command(tmp_path):
    """Runs `ontology-builder` in a process of its own, on an empty SQLite workspace."""
    inherited = {name: value for name, value in os.environ.items() if name not in ("DATABASE_URL", "REDIS_URL")}

    def run(*arguments, stdin=None, **environment):
        environment = {
            **inherited,
            "DJANGO_SETTINGS_MODULE": "ontology_builder.settings",
            "ONTOLOGY_BUILDER_HOME": str(tmp_path / "workspace"),
            **environment,
        }
        line = [sys.executable, "-m", "ontology_builder", *map(str, arguments)]
        return subprocess.run(line, input=stdin, capture_output=True, text=True, env=environment, cwd=ROOT)

    return run


@pytest.fixture
def browser(monkeypatch):
    from playwright.sync_api import sync_playwright

    chromium = need_program("chromium")
    # Playwright keeps an event loop on the test's thread, which Django takes for async code.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])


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
