"""Eight simulated annotators during a build, in the workspace that the environment names. Prints JSON.

It is a program of its own, so that the review benchmark can run it on either database.
"""

import json
import os
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

import django

from benchmarks.annotator import PASSWORD, Annotator
from tests.support.processes import Workspace

PEOPLE = 8
SECONDS_A_CARD = 0.25  # over ten times a person's pace


@dataclass
class Tally:
    acknowledged: list[str] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


def main(candidates: int, pages: Path) -> None:
    django.setup()
    from benchmarks.large_workspace import fill
    from ontology_builder.services.workspace import prepare
    from review.accounts.people import add_user

    prepare()
    fill(candidates)
    names = [add_user(f"person{n}", PASSWORD).username for n in range(PEOPLE)]
    workspace, tally = Workspace(Path(os.environ["ONTOLOGY_BUILDER_HOME"]), **os.environ), Tally()
    with workspace.serving() as server, ThreadPoolExecutor(PEOPLE) as pool:
        team = [Annotator(server, name) for name in names]
        with workspace.running("build", pages, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as build:
            list(pool.map(lambda person: _work(person, build, tally), team))
            if build.wait():
                tally.errors.append("the build failed")
    print(json.dumps(_checked(tally)))


def _work(person: Annotator, build: subprocess.Popen, tally: Tally) -> None:
    while build.poll() is None and person.hand:
        started = time.perf_counter()
        try:
            tally.acknowledged.append(person.vote("accept" if person.hand[0]["id"] % 12 else "reject"))
        except OSError as error:
            tally.errors.append(str(error))
        tally.seconds.append(time.perf_counter() - started)
        time.sleep(SECONDS_A_CARD)


def _checked(tally: Tally) -> dict:
    from django.db.models import Count

    from relations.models.triples import PEOPLE_STATUSES
    from review.models import Vote
    from review.queue.overlap import is_drawn
    from review.queue.preferences import Preferences

    counted = Vote.objects.filter(current=True, triple__status__in=PEOPLE_STATUSES)
    stored = {token.hex for token in counted.values_list("token", flat=True) if token}
    given = Vote.objects.values_list("triple", "triple__lottery").annotate(Count("pk"))
    return {
        "votes": len(tally.acknowledged),
        "errors": len(tally.errors),
        "lost": len(set(tally.acknowledged) - stored),
        "too_many": sum(count > 1 + is_drawn(lottery, Preferences().overlap) for _, lottery, count in given),
        "median_ms": statistics.median(tally.seconds) * 1000,
        "slowest_ms": max(tally.seconds) * 1000,
    }


if __name__ == "__main__":
    main(int(sys.argv[1]), Path(sys.argv[2]))
