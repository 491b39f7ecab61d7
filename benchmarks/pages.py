"""Every page but the review page, at the first paper's number of candidates and after 20,000 simulated votes."""

import random
import statistics
import time
from collections.abc import Iterator
from urllib.error import HTTPError

from django.contrib.admindocs.views import extract_views_from_urlpatterns
from django.contrib.auth.models import User
from django.db.models import Count
from django.urls import get_resolver

from benchmarks.annotator import PASSWORD, Annotator
from benchmarks.harness import Bench
from benchmarks.large_workspace import CANDIDATES, fill
from ontology_builder.services.settling import settle
from relations.models import Status, Term, Triple
from relations.terms.names import learn_names
from review.accounts.people import add_user
from review.curation import triples
from review.decisions import votes
from review.models import Change, Vote

VOTES, CHANGES, DECIDED_AT_ONCE = 20_000, 200, 10_000
REPEATS = 5
LIMIT = 300  # milliseconds
# Not pages to read: the queue and the API have their own benchmarks, and the rest are downloads or lead elsewhere.
LEFT_OUT = ("/review/", "/logout/", "/login/", "/manage/export/download", "/api/")


class Reader(Annotator):
    def milliseconds(self, address: str, form: dict | None = None) -> float:
        started = time.perf_counter()
        self._ask(address, form)
        return (time.perf_counter() - started) * 1000


def run(bench: Bench) -> None:
    prepare(bench.scale)
    with bench.workspace.serving() as server:
        admin, annotator = Reader(server, "admin"), Reader(server, "annotator0")
        timings = {address: _time(admin, address) for address in [*plain_pages(), *hard_pages()]}
        for address in hard_pages():
            if not address.startswith("/manage/") and "score" not in address:
                timings[f"{address} (annotator)"] = _time(annotator, address)
        pages = {address: each for address, each in timings.items() if each}
        for address, each in pages.items():
            median = statistics.median(each)
            result = f"{median:.0f} ms (first: {each[0]:.0f} ms)"
            bench.report(f"`{address}`, median of {REPEATS}", result, f"under {LIMIT} ms", median < LIMIT)
        _time_changes(bench, admin)


def prepare(scale: float) -> None:
    fill(max(round(CANDIDATES * scale), 1000))
    learn_names()
    admin = add_user("admin", PASSWORD, admin=True)
    _vote([add_user(f"annotator{number}", PASSWORD) for number in range(4)], max(round(VOTES * scale), 100))
    for triple in Triple.objects.filter(status=Status.AUTO_ACCEPTED).order_by("pk")[: round(CHANGES * scale) + 1]:
        triples.send_back(admin, triple)


def _vote(people: list[User], count: int) -> None:
    """One triple in ten gets a second verdict."""
    draw = random.Random(0)
    likeliest = Triple.objects.filter(status=Status.QUEUED).order_by("-score").values_list("pk", flat=True)
    once = list(likeliest[: count * 10 // 11])
    for turn, person in enumerate(people):
        own = once[turn :: len(people)] + once[(turn + 1) % len(people) :: len(people)][::10]
        accepted = {pk for pk in own if draw.random() < 0.8}
        for verdict, some in (Vote.Verdict.ACCEPT, accepted), (Vote.Verdict.REJECT, set(own) - accepted):
            votes.decide_many(person, Triple.objects.filter(pk__in=some), verdict, Vote.Purpose.QUEUE)


def plain_pages() -> list[str]:
    """Every address without a parameter, so that a new page is timed without being listed."""
    routes = {f"/{route}" for _, route, *_ in extract_views_from_urlpatterns(get_resolver().url_patterns)}
    return sorted(route for route in routes if "<" not in route and not route.startswith(LEFT_OUT) and route != "/")


def _hubs() -> list[int]:
    sizes = Triple.objects.values_list("object").annotate(size=Count("*")).order_by("-size")
    return [term for term, _ in sizes[:2]]


def hard_pages() -> Iterator[str]:
    """The largest term, searches that match most, deep pages of a list, and previews of large changes."""
    hub, second = _hubs()
    triple = Triple.objects.filter(object=hub).earliest("pk")
    yield from ("/terms/", "/terms/?q=server", "/terms/?q=e", "/terms/?q=product12", f"/terms/{hub}/children/")
    yield from (f"/terms/{hub}/", f"/terms/{triple.subject_id}/", f"/triples/{triple.pk}/", "/history/")
    filters = (
        "",
        "page=2200",
        "page=99999",
        "q=server",
        "status=ontology&relation=isa",
        "category=Category+7",
        f"term={hub}",
    )
    yield from (f"/triples/?{query}" for query in (*filters, "order=subject__label", "min_score=0.5&order=score"))
    yield from (f"/manage/terms/{hub}/{action}" for action in ("edit/", "merge/", f"merge/?into={second}", "split/"))
    yield f"/manage/terms/{hub}/block/"
    yield "/manage/triples/decide/?verdict=reject&status=queued&max_score=0.15"
    yield "/manage/changes/excluded/?scope=category&name=Category+7"


def _time(reader: Reader, address: str) -> list[float]:
    try:
        return [reader.milliseconds(address) for _ in range(REPEATS)]
    except HTTPError as error:
        if error.code != 405:  # it only takes a POST
            raise
        return []


def _time_changes(bench: Bench, admin: Reader) -> None:
    # As a build leaves them. Otherwise the first change to reach a made-up term would also score and place it.
    Term.objects.update(outdated=True)
    Triple.objects.update(outdated=True)
    settle()
    hub, second = _hubs()
    size = Triple.objects.filter(object=hub).count()
    usual, other = Term.objects.filter(kind=Term.Kind.INDIVIDUAL).order_by("pk").values_list("pk", flat=True)[:2]
    lowest = Triple.objects.order_by("score").values_list("score", flat=True)[bench.scaled(DECIDED_AT_ONCE)]
    bulk = {"verdict": "reject", "max_score": lowest - 1e-6, "previewed": DECIDED_AT_ONCE}
    changes: dict[str, tuple[str, dict]] = {
        "Rename a usual term": (f"/manage/terms/{usual}/edit/", {"label": "Renamed"}),
        "Merge two usual terms": (f"/manage/terms/{usual}/merge/", {"into": other}),
        f"Merge the largest term, of {size:,} triples": (f"/manage/terms/{hub}/merge/", {"into": second}),
        "Block the largest term": (f"/manage/terms/{hub}/block/", {}),
        "Exclude one category in 300": ("/manage/changes/excluded/", {"scope": "category", "name": "Category 7"}),
        f"Reject {bench.scaled(DECIDED_AT_ONCE):,} triples at once": ("/manage/triples/decide/", bulk),
    }
    for work, (address, form) in changes.items():
        before = Change.objects.count()
        doing = admin.milliseconds(address, {**form, "confirm": ""})
        undoing = admin.milliseconds(f"/manage/changes/{Change.objects.latest('pk').pk}/undo/", {"confirm": ""})
        if Change.objects.count() != before + 2:
            raise RuntimeError(f"“{work}” or its undo was refused.")
        bench.report(work, f"{doing / 1000:.2f} s; its undo {undoing / 1000:.2f} s")
