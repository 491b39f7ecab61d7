import django.db.models.deletion
import django.db.models.expressions
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("relations", "0006_core"),
    ]

    operations = [
        migrations.CreateModel(
            name="Denial",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("system", models.TextField()),
                ("page", models.TextField()),
                ("subject", models.TextField()),
                ("relation", models.CharField(max_length=16)),
                ("object", models.TextField()),
            ],
        ),
        migrations.AddField(
            model_name="document",
            name="unlearnt",
            field=models.BooleanField(db_default=False, db_index=True, default=False),
        ),
        migrations.AddField(
            model_name="document",
            name="wikidata",
            field=models.TextField(db_default="", default=""),
        ),
        migrations.AddField(
            model_name="evidence",
            name="denials",
            field=models.IntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="importedontology",
            name="disjoint",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="term",
            name="profile",
            field=models.TextField(db_default="", default=""),
        ),
        migrations.AddField(
            model_name="triple",
            name="clears",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="triple",
            name="credence",
            field=models.FloatField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="triple",
            name="dissent",
            field=models.FloatField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="triple",
            name="moot",
            field=models.TextField(
                choices=[
                    ("implied", "It follows from accepted facts."),
                    ("ruled_out", "Accepted facts rule it out."),
                    ("restated", "Another wording of the same claim is accepted."),
                ],
                db_default="",
                default="",
            ),
        ),
        migrations.AddField(
            model_name="triple",
            name="stake",
            field=models.FloatField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="triple",
            name="unweighed",
            field=models.BooleanField(db_default=True, default=True),
        ),
        migrations.AddField(
            model_name="triple",
            name="weighed_in",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="triple",
            name="weight",
            field=models.FloatField(db_default=1, default=1),
        ),
        migrations.AlterField(
            model_name="evidence",
            name="doubt",
            field=models.TextField(
                choices=[
                    ("negated", "The sentence may deny it."),
                    ("unreal", "The sentence may only plan, suppose or allege it."),
                    ("antecedent", "The pronoun may stand for something else."),
                    ("reversed", "The maker and the product may be the wrong way round."),
                    ("supported", "The sentence may only say that it works with this other product."),
                    ("empty", "A term may be empty, or need its page to be understood."),
                ],
                default="",
            ),
        ),
        migrations.AlterField(
            model_name="meaning",
            name="source",
            field=models.CharField(
                choices=[
                    ("title", "Title"),
                    ("alias", "Alias"),
                    ("acronym", "Acronym"),
                    ("redirect", "Redirect"),
                    ("person", "Person"),
                    ("maker", "Maker"),
                    ("product", "Product"),
                    ("made", "Made"),
                    ("short", "Short"),
                    ("surname", "Surname"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="triple",
            name="doubt",
            field=models.TextField(
                choices=[
                    ("negated", "The sentence may deny it."),
                    ("unreal", "The sentence may only plan, suppose or allege it."),
                    ("antecedent", "The pronoun may stand for something else."),
                    ("reversed", "The maker and the product may be the wrong way round."),
                    ("supported", "The sentence may only say that it works with this other product."),
                    ("empty", "A term may be empty, or need its page to be understood."),
                ],
                default="",
            ),
        ),
        migrations.AlterField(
            model_name="triple",
            name="hold",
            field=models.TextField(
                choices=[
                    ("cycle", "It would close a cycle of “is a” links."),
                    ("individual", "Its object is an individual, and nothing can be a kind of an individual."),
                    ("inherited", "Many terms would inherit it, and it is only said in passing."),
                    ("sweeping", "It would claim this one individual of every member of a class."),
                    ("concept", "Its subject is in the core ontology, which gives it other parents."),
                    ("disjoint", "Its subject is, more surely, of a kind that cannot also be this."),
                    ("stray", "One page says it, and its subject’s own page or several others give another kind."),
                    ("reverse", "The same is claimed, more surely, in the other direction."),
                ],
                default="",
            ),
        ),
        migrations.AlterField(
            model_name="triple",
            name="status",
            field=models.CharField(
                choices=[
                    ("auto_accepted", "Auto-accepted"),
                    ("queued", "Queued"),
                    ("auto_rejected", "Auto-rejected"),
                    ("accepted", "Accepted"),
                    ("rejected", "Rejected"),
                    ("disputed", "Disputed"),
                    ("moot", "Not asked"),
                ],
                default="queued",
                max_length=16,
            ),
        ),
        migrations.AddIndex(
            model_name="evidence",
            index=models.Index(condition=models.Q(("denials__gt", 0)), fields=["id"], name="denied_evidence"),
        ),
        migrations.AddIndex(
            model_name="triple",
            index=models.Index(
                models.F("status"),
                models.OrderBy(
                    django.db.models.expressions.CombinedExpression(models.F("score"), "*", models.F("weight")),
                    descending=True,
                ),
                name="triple_value_order",
            ),
        ),
        migrations.AddIndex(
            model_name="triple",
            index=models.Index(condition=models.Q(("stake__gt", 0)), fields=["-stake"], name="triples_at_stake"),
        ),
        migrations.AddIndex(
            model_name="triple",
            index=models.Index(condition=models.Q(("unweighed", True)), fields=["id"], name="unweighed_triples"),
        ),
        migrations.AddIndex(
            model_name="triple",
            index=models.Index(condition=models.Q(("clears", True)), fields=["id"], name="clearing_triples"),
        ),
        migrations.AddField(
            model_name="denial",
            name="evidence",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="denied", to="relations.evidence"
            ),
        ),
    ]
