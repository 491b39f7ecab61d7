"""The review page at the first paper's number of candidates: in Chromium, and with eight people during a build."""

import json
import shutil
import statistics
import sys
import time
from itertools import islice

from playwright.sync_api import Page, sync_playwright

from benchmarks.annotator import PASSWORD, Annotator
from benchmarks.harness import Bench, measure_program
from benchmarks.large_workspace import CANDIDATES, fill
from relations.models import Status, Triple
from review.accounts.people import add_user
from tests.support.processes import Workspace

STEPS = 100
PAGES_BUILT = 1500
MILLISECONDS_A_KEY = 450  # the page ignores an Enter that comes within 400 ms of the last
# From the key's own time stamp until the frame with the next card has been drawn.
TIME_KEYS = """
window.timings = [];
const shown = () => document.querySelector("[data-triple]")?.dataset.triple;
addEventListener("keydown", (event) => {
  const before = shown();
  const done = () => timings.push(performance.now() - event.timeStamp);
  const look = () => (shown() && shown() !== before ? setTimeout(done) : requestAnimationFrame(look));
  requestAnimationFrame(look);
}, true);
"""


def run(bench: Bench) -> None:
    candidates = bench.scaled(CANDIDATES)
    fill(candidates)
    for name in "script", "browser":
        add_user(name, PASSWORD, admin=True)
    with bench.workspace.serving() as server:
        _in_chromium(bench, server)
        _apply_threshold(bench, server)
    _crowd(bench, "SQLite", candidates)
    if bench.postgres:
        with bench.database() as url:
            _crowd(bench, "PostgreSQL", candidates, DATABASE_URL=url)


def spread(milliseconds: list[float]) -> str:
    mean, high = statistics.mean(milliseconds), statistics.quantiles(milliseconds, n=20)[-1]
    return f"{statistics.median(milliseconds):.1f} ms (mean {mean:.1f} ms, 95%: {high:.1f} ms)"


def _in_chromium(bench: Bench, server: str) -> None:
    with sync_playwright() as playwright:
        options = {"executable_path": shutil.which("chromium"), "args": ["--disable-background-networking"]}
        browser = playwright.chromium.launch(**options)  # type: ignore[arg-type]
        login = browser.new_context(base_url=server).new_page()
        login.goto("/login/?next=/history/")
        login.fill("[name=username]", "browser")
        login.fill("[name=password]", PASSWORD)
        with login.expect_navigation():
            login.keyboard.press("Enter")
        tab = browser.new_context(base_url=server, storage_state=login.context.storage_state()).new_page()
        _page_weight(bench, tab)
        _key_to_card(bench, tab)


def _page_weight(bench: Bench, tab: Page) -> None:
    tab.goto("/review/", wait_until="networkidle")
    size = tab.evaluate("performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)") / 1000
    bench.report("Review page with all that it loads, empty cache", f"{size:.0f} KB", "under 200 KB", size < 200)


def _key_to_card(bench: Bench, tab: Page) -> None:
    # On a card that does not fit, Enter scrolls instead of sending.
    tab.set_viewport_size({"width": 1280, "height": 2000})
    tab.evaluate(TIME_KEYS)
    for step in range(STEPS):
        is_group = tab.locator("[data-triple].group").count()
        tab.keyboard.press("Enter" if is_group else "a" if step % 3 else "r")
        tab.wait_for_timeout(MILLISECONDS_A_KEY)
    timings = tab.evaluate("timings")
    met = len(timings) == STEPS and statistics.median(timings) < 30
    bench.report(f"Key to next card drawn in Chromium, median of {len(timings)}", spread(timings), "under 30 ms", met)


def _apply_threshold(bench: Bench, server: str) -> None:
    admin, accepted = Annotator(server, "script"), Triple.objects.filter(status=Status.AUTO_ACCEPTED)
    before, started = accepted.count(), time.perf_counter()
    admin.set_threshold("isa", 0.2)
    seconds, moved = time.perf_counter() - started, accepted.count() - before
    work = f"Applying a threshold that moves {moved:,} triples"
    bench.report(work, f"{seconds:.2f} s", "under 3 s", moved > 0 and seconds < 3)


def _crowd(bench: Bench, database: str, candidates: int, **environment: str) -> None:
    pages = bench.folder / "pages.jsonl"
    with bench.leads.open(encoding="utf-8") as leads:
        pages.write_text("".join(islice(leads, bench.scaled(PAGES_BUILT))), encoding="utf-8")
    line = [sys.executable, "-m", "benchmarks.crowd", str(candidates), str(pages)]
    found = json.loads(measure_program(line, Workspace(bench.folder / database, **environment).environment).output)
    result = (
        "{votes:,} votes: {errors} errors, {lost} lost, {too_many} triples with too many; "
        "median step {median_ms:.0f} ms, slowest {slowest_ms:,.0f} ms"
    ).format(**found)
    faults = found["errors"] + found["lost"] + found["too_many"]
    bench.report(f"Eight simulated annotators during a build, {database}", result, "none of the three", not faults)
