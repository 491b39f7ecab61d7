import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

DOUBTS = [
    ("negated", "The sentence may deny it."),
    ("unreal", "The sentence may only plan, suppose or allege it."),
    ("antecedent", "The pronoun may stand for something else."),
    ("reversed", "The maker and the product may be the wrong way round."),
    ("empty", "A term may be empty, or need its page to be understood."),
]
HOLDS = [
    ("cycle", "It would close a cycle of “is a” links."),
    ("individual", "Its object is an individual, and nothing can be a kind of an individual."),
    ("inherited", "Many terms would inherit it, and it is only said in passing."),
    ("sweeping", "It would claim this one individual of every member of a class."),
    ("reverse", "The same is claimed, more surely, in the other direction."),
]
WITHDRAWALS = [
    ("no_evidence", "No page states it any more."),
    ("excluded", "Only excluded pages state it."),
    ("blocked", "One of its terms is blocked."),
    ("circular", "Both its ends are the same term."),
]
DECIDERS = [("model", "Model"), ("people", "People"), ("import", "Import")]
ORIGINS = [("text", "Text"), ("names", "Names"), ("person", "Person"), ("import", "Import")]


class Migration(migrations.Migration):
    dependencies = [("relations", "0001_initial"), migrations.swappable_dependency(settings.AUTH_USER_MODEL)]

    operations = [
        migrations.RemoveConstraint("page", "one_page_a_title"),
        migrations.AddField("page", "source", models.CharField(max_length=16, default=""), preserve_default=False),
        migrations.AddField("page", "key", models.TextField(default=""), preserve_default=False),
        migrations.AlterField("redirect", "title", models.TextField()),
        migrations.AddField("redirect", "site", models.TextField(default="")),
        migrations.AddConstraint(
            "redirect", models.UniqueConstraint(fields=("title", "site"), name="one_redirect_a_title")
        ),
        migrations.AddField("importedontology", "file_name", models.TextField(default="")),
        migrations.AddField("importedontology", "path", models.TextField(default="")),
        migrations.AddField("job", "cancellable", models.BooleanField(default=True)),
        migrations.AddField(
            "job",
            "user",
            models.ForeignKey(settings.AUTH_USER_MODEL, django.db.models.deletion.PROTECT, null=True, related_name="+"),
        ),
        migrations.AddField("evidence", "origin", models.CharField(choices=ORIGINS, default="text", max_length=8)),
        migrations.AlterField("evidence", "doubt", models.TextField(choices=DOUBTS, default="")),
        migrations.AlterField("evidence", "lane", models.CharField(max_length=64, null=True)),
        migrations.AddField("triple", "decider", models.CharField(choices=DECIDERS, default="", max_length=8)),
        migrations.AddField("triple", "deciding_model", models.IntegerField(null=True)),
        migrations.AddField("triple", "deciding_people", models.JSONField(default=list)),
        migrations.AlterField("triple", "doubt", models.TextField(choices=DOUBTS, default="")),
        migrations.AlterField("triple", "hold", models.TextField(choices=HOLDS, default="")),
        migrations.AlterField("triple", "withdrawn", models.TextField(choices=WITHDRAWALS, default="")),
        migrations.AlterField("triple", "lane", models.CharField(max_length=64, null=True)),
    ]
