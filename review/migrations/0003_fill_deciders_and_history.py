"""Format 1 stored deciders and exclusions by name, and kept no history of rulings on disputes."""

from collections import defaultdict

from django.db import migrations

BY_PEOPLE = ("accepted", "rejected", "disputed")
RULINGS = ("adjudication", "bulk")


def identify_deciders(apps, editor):
    """People are read from their votes, since a name may hold a comma."""
    triples = apps.get_model("relations", "Triple").objects
    for pk in apps.get_model("classifiers", "ModelVersion").objects.values_list("pk", flat=True):
        triples.exclude(status__in=BY_PEOPLE).filter(decided_by=f"model {pk}").update(decider="model", deciding_model=pk)
    decided = triples.filter(status__in=BY_PEOPLE)
    decided.update(decider="import")
    voters, rulers = defaultdict(set), defaultdict(set)
    votes = apps.get_model("review", "Vote").objects.filter(current=True, triple__in=decided)
    for triple, person, purpose in votes.values_list("triple", "annotator", "purpose"):
        (rulers if purpose in RULINGS else voters)[triple].add(person)
    passes = apps.get_model("review", "Skip").objects.filter(to_admin=True, triple__in=decided.filter(withdrawn=""))
    for triple, person in passes.values_list("triple", "annotator"):
        voters[triple].add(person)
    by_people = defaultdict(list)
    for triple, people in (voters | rulers).items():
        by_people[tuple(sorted(people))].append(triple)
    for people, ids in by_people.items():
        for start in range(0, len(ids), 500):
            triples.filter(pk__in=ids[start : start + 500]).update(decider="people", deciding_people=list(people))


def identify_exclusions(apps, editor):
    pages, changes = apps.get_model("relations", "Page").objects, apps.get_model("review", "Change").objects
    ids = {}
    for exclusion in apps.get_model("review", "Exclusion").objects.all():
        if exclusion.scope == "page":
            exclusion.page = pages.filter(title=exclusion.name).first()
        else:
            exclusion.category = exclusion.name
        exclusion.save()
        ids[exclusion.scope, exclusion.name] = exclusion.pk
    for change in changes.filter(action="exclude", undone_by=None):
        change.data = {"exclusion": ids.get((change.data["scope"], change.data["name"]))}
        change.save(update_fields=["data"])


def rename_receipts(apps, editor):
    for change in apps.get_model("review", "Change").objects.filter(action__in=("merge", "split")):
        change.data["receipt"]["sent_back"] = change.data["receipt"].pop("doubted")
        change.save(update_fields=["data"])


def record_rulings(apps, editor):
    """A ruling is undone through its line in the history."""
    changes = apps.get_model("review", "Change").objects
    ruled = changes.filter(action="decide").exclude(triple=None).values_list("data", flat=True)
    recorded = {vote for data in ruled for vote in data["votes"]}
    rulings = apps.get_model("review", "Vote").objects.filter(purpose="adjudication", retracted=False)
    reads_as = {"isa": "is a", "usedFor": "is used for", "produces": "produces", "provides": "provides"}
    for vote in list(rulings.select_related("triple").order_by("pk")):
        if vote.pk not in recorded:
            claim = f"{vote.subject_text} {reads_as[vote.relation]} {vote.object_text}"
            change = changes.create(
                user_id=vote.annotator_id,
                action="decide",
                summary=f"{vote.verdict.capitalize()}ed “{claim}”",
                triple_id=vote.triple_id,
                term_id=vote.triple.subject_id,
                other_term_id=vote.triple.object_id,
                data={"votes": [vote.pk]},
            )
            changes.filter(pk=change.pk).update(created=vote.created)


STEPS = (identify_deciders, identify_exclusions, rename_receipts, record_rulings)


class Migration(migrations.Migration):
    dependencies = [("review", "0002_exclusions_by_identity")]
    run_before = [("relations", "0004_drop_display_strings")]

    # Only an empty workspace is ever migrated backwards, to restore an old backup.
    operations = [migrations.RunPython(step, migrations.RunPython.noop) for step in STEPS]
