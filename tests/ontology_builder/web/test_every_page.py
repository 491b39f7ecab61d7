"""Checks that hold for every address, found from the URL configuration so that none can be forgotten."""

import re

import pytest
from django.contrib.admindocs.views import extract_views_from_urlpatterns
from django.test import Client
from django.urls import get_resolver

from ontology_builder.services.defining import add_relation
from relations.models import AddedRelation, Job, Term, Triple
from relations.ontology.questions import question_of, save_question
from review.audit.drawing import renew
from review.decisions import votes
from review.queue import calibration
from tests.conftest import client_of
from tests.support.desk import queued
from tests.support.factories import make_triple

PUBLIC = {"/login/", "/health/", "/api/openapi.json"}
API_FOR_ANNOTATORS = r"/api/(|relations|terms|triples.*|cards|verdicts|sparql)"
# Every other address that an annotator can reach. Anything that only admins may do belongs under /manage/.
FOR_ANNOTATORS = r"/(|logout/|password/|tokens/|ask/.*|review/.*|history/.*|terms/.*|triples/.*)"
ROUTES = sorted({f"/{route}" for _, route, *_ in extract_views_from_urlpatterns(get_resolver().url_patterns)})


def address(route, number=1):
    return re.sub(r"<(int:)?.*?>", lambda part: str(number) if part[1] else "isa", route)


def test_the_addresses_were_found():
    assert {"/review/", "/manage/team/", "/history/<int:vote>/"} <= set(ROUTES)


@pytest.mark.parametrize("method", ["get", "post"])
@pytest.mark.parametrize("route", ROUTES)
def test_every_address_against_every_role(route, method, annotator, admin):
    def ask(client):
        client.raise_request_exception = False
        return getattr(client, method)(address(route))

    stranger, as_annotator, as_admin = ask(Client()), ask(client_of(annotator)), ask(client_of(admin))
    assert as_admin.status_code not in (403, 500) or route == "/review/step/"
    if route in PUBLIC:
        assert stranger.status_code in (200, 405)
    elif route.startswith("/api/"):
        assert stranger.status_code in (401, 404, 405) and "error" in stranger.json()
        assert re.fullmatch(API_FOR_ANNOTATORS, route) or as_annotator.status_code in (403, 405)
    elif route.startswith("/manage/"):
        assert stranger.url.startswith("/login/") and as_annotator.status_code == 403
    else:
        assert re.fullmatch(FOR_ANNOTATORS, route)
        assert stranger.url.startswith("/login/") and as_annotator.status_code != 500


def test_no_address_takes_a_post_from_another_site(admin):
    client = Client(enforce_csrf_checks=True)
    client.force_login(admin)
    assert {client.post(address(route)).status_code for route in ROUTES if not route.startswith("/api/")} == {403}
    assert {client.post(address(route)).status_code for route in ROUTES if route.startswith("/api/")} == {403, 404, 405}
    assert "default-src 'self'" in client.get("/review/")["Content-Security-Policy"]


def fill_workspace(annotator, bob, admin):
    triples = [*queued(8), *queued(3, "usedFor"), make_triple("kind 0", "isa", "software", score=0.999)]
    for triple, verdicts in zip(triples, ["aaa", "ara", "rrr", "aar"], strict=False):
        for user, verdict in zip((annotator, bob, admin), verdicts, strict=True):
            votes.cast(user, triple, {"a": "accept", "r": "reject"}[verdict], seconds=3)
    calibration.start_round(2)
    renew()
    save_question(admin, question_of("software", "", ""))
    add_relation(admin, "writtenIn")
    job = Job.objects.create(kind="extract", title="Extract", state=Job.State.DONE)
    ids = {"terms": Term.objects.get(label="kind 0").pk, "triples": Triple.objects.first().pk, "jobs": job.pk}
    return ids | {"relations": AddedRelation.objects.get().pk}


def violations(tab):
    from axe_playwright_python.sync_playwright import Axe

    found = Axe().run(tab).response["violations"]
    problems = [f"{each['id']}: {each['nodes'][0]['html'][:150]}" for each in found]
    if tab.evaluate("document.documentElement.scrollWidth > innerWidth"):
        problems.append("wider than the screen")
    return [f"{tab.url}: {problem}" for problem in problems]


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 375)])
def test_every_page_passes_axe_and_fits_the_screen(browse_as, annotator, bob, admin, as_admin, scheme, width):
    ids = fill_workspace(annotator, bob, admin)
    tab = browse_as(admin, color_scheme=scheme, viewport={"width": width, "height": 720})
    problems = []
    tab.on("pageerror", lambda error: problems.append(f"{tab.url}: {error}"))
    tab.on("console", lambda line: "Content Security" in line.text and problems.append(f"{tab.url}: {line.text}"))
    addresses = [address(route, next((ids[name] for name in ids if name in route), 1)) for route in ROUTES]
    responses = {each: as_admin.get(each) for each in addresses}
    pages = [each for each, got in responses.items() if got.status_code == 200 and b"<!doctype" in got.getvalue()]
    assert len(pages) > 8
    for page in [*pages, "/no-such-page/", "/ask/?kind=software", "/review/?relation=isa"]:
        tab.goto(page)
        problems += violations(tab)
    for key in "g", "f", "c":
        tab.keyboard.press("Escape")
        tab.keyboard.press(key)
        problems += violations(tab)
    assert not problems, "\n".join(problems)
