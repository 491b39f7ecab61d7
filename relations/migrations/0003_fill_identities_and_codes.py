"""Format 1 knew a page by its title, and stored reasons in words."""

import hashlib
from urllib.parse import unquote

from django.db import migrations
from django.db.models import F, Q

OLD_DEFAULTS = {
    "description": "Information technology terms and the relations between them, read from Wikipedia.",
    "license": "https://creativecommons.org/licenses/by-sa/4.0/",
}


def digest(text):
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()


def identify_pages(apps, editor):
    pages = apps.get_model("relations", "Page").objects
    pages.exclude(title="").update(source="unknown", key=F("title"))
    named_by_candidates = pages.filter(Q(title="") | Q(text="", url="", wiki=""))
    taken = set()
    for pk, title, text in list(named_by_candidates.values_list("pk", "title", "text")):
        key = title or f"#{digest(text)}"
        key = key if len(key) <= 400 else f"{key[:300]}…{digest(key)}"
        pages.filter(pk=pk).update(source="candidates", key=f"{key}#{pk}" if key in taken else key)
        taken.add(key)


def place_redirects(apps, editor):
    """A redirect is on the wiki of the page that it leads to."""
    pages, redirects = (apps.get_model("relations", name).objects for name in ("Page", "Redirect"))
    sites = {}
    for title, url in pages.exclude(revision=None).filter(title__in=redirects.values("target")).values_list("title", "url"):
        sites.setdefault(unquote(url).partition("://")[2].removesuffix(title.replace(" ", "_"))[:400], []).append(title)
    for site, titles in sites.items():
        for start in range(0, len(titles), 500):
            redirects.filter(target__in=titles[start : start + 500]).update(site=site)


def encode_reasons(apps, editor):
    Triple, Evidence = (apps.get_model("relations", name) for name in ("Triple", "Evidence"))
    for model, field in (Triple, "doubt"), (Triple, "hold"), (Triple, "withdrawn"), (Evidence, "doubt"):
        for code, words in model._meta.get_field(field).choices:
            model.objects.filter(**{field: words}).update(**{field: code})
    Evidence.objects.filter(lane="backbone").update(origin="names")
    Evidence.objects.filter(by_person=True).update(origin="person")
    Evidence.objects.exclude(known_from="").update(origin="import")
    for model in Triple, Evidence:
        model.objects.filter(lane="").update(lane=None)


def name_import_files(apps, editor):
    apps.get_model("relations", "ImportedOntology").objects.filter(iri="").update(file_name=F("name"))


def let_metadata_follow_the_sources(apps, editor):
    for setting in apps.get_model("relations", "Setting").objects.filter(name="ontology_metadata"):
        setting.value |= {name: "" for name, default in OLD_DEFAULTS.items() if setting.value.get(name) == default}
        setting.save()


def outdate_what_excluded_pages_describe(apps, editor):
    Term, Evidence, Meaning = (apps.get_model("relations", name) for name in ("Term", "Evidence", "Meaning"))
    stated = Evidence.objects.filter(page__excluded=True)
    named = Term.objects.filter(key__in=Meaning.objects.filter(page__excluded=True).values("key"))
    ends = stated.values("triple__subject"), stated.values("triple__object")
    for terms in *ends, named.values("pk"), named.values("merged_into"):
        Term.objects.filter(pk__in=terms).update(outdated=True)


STEPS = (
    identify_pages,
    place_redirects,
    encode_reasons,
    name_import_files,
    let_metadata_follow_the_sources,
    outdate_what_excluded_pages_describe,
)


class Migration(migrations.Migration):
    dependencies = [("relations", "0002_identities_and_codes")]

    # Only an empty workspace is ever migrated backwards, to restore an old backup.
    operations = [migrations.RunPython(step, migrations.RunPython.noop) for step in STEPS]
