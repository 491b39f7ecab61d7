import argparse
import json

from classifiers.scoring.versions import active_model, read_by_earlier_model
from relations.lib.counting import counted
from relations.models import Document, Job, Status
from review.audit.reports import reports
from review.audit.totals import team_pace, totals
from review.models import Vote


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(arguments: argparse.Namespace) -> None:
    counts, pace = totals(), team_pace()
    facts = {
        "pages": Document.objects.count(),
        "pending_pages": Document.objects.filter(pending=True).count(),
        "triples": counts.triples,
        "votes": Vote.objects.filter(current=True).count(),
        "open_jobs": Job.objects.filter(state__in=Job.OPEN).count(),
        "model": active_model().pk,
    }
    if arguments.json:
        more = {"hours_saved": pace.hours(counts.spared), "thresholds": [each.as_json() for each in reports()]}
        print(json.dumps({**facts, **counts.by_status, "relations": counts.by_relation, **more}))
        return
    rows = {**counts.by_relation, "all": counts.by_status}
    print(" " * 14 + "".join(f"  {name:>8}" for name in rows))
    for status in Status.values:
        print(f"{status:<14}" + "".join(f"  {row[status]:>{max(len(name), 8)},}" for name, row in rows.items()))
    print("\n" + ", ".join(f"{name.replace('_', ' ')} {n}" for name, n in facts.items()).capitalize())
    print(f"Review time saved: {pace.time_for(counts.spared)} ({pace})")
    if earlier := read_by_earlier_model().count():
        print(f"An earlier release’s model read {counted(earlier, 'page')}. `reread` reads them with this one’s.")
    for each in reports():
        if each.audit.warning:
            print(f"Warning for {each.lane}: {each.audit.warning}")
