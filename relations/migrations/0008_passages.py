import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("relations", "0007_belief"),
    ]

    operations = [
        migrations.AddField(
            model_name="document",
            name="body",
            field=models.TextField(db_default="", default=""),
        ),
        migrations.AddField(
            model_name="document",
            name="fields",
            field=models.JSONField(db_default=[], default=list),
        ),
        migrations.AddField(
            model_name="document",
            name="has_topic",
            field=models.BooleanField(db_default=True, default=True),
        ),
        migrations.AddField(
            model_name="document",
            name="is_manual",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="document",
            name="path",
            field=models.TextField(db_default="", default=""),
        ),
        migrations.AddField(
            model_name="document",
            name="read_by",
            field=models.TextField(db_default="", default=""),
        ),
        migrations.AddField(
            model_name="document",
            name="whole",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="evidence",
            name="heading",
            field=models.TextField(db_default="", default=""),
        ),
        migrations.AddField(
            model_name="evidence",
            name="offset",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="evidence",
            name="passage",
            field=models.TextField(db_default="", default=""),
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
                    ("other_subject", "The sentence may be about something other than the page’s topic."),
                    ("empty", "A term may be empty, or need its page to be understood."),
                ],
                default="",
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
                    ("other_subject", "The sentence may be about something other than the page’s topic."),
                    ("empty", "A term may be empty, or need its page to be understood."),
                ],
                default="",
            ),
        ),
        migrations.AlterField(
            model_name="triple",
            name="withdrawn",
            field=models.TextField(
                choices=[
                    (
                        "no_evidence",
                        "Nothing proposes it any more: its page has changed, or a pattern or the model has.",
                    ),
                    ("excluded", "Only excluded pages state it."),
                    ("blocked", "One of its terms is blocked."),
                    ("circular", "Both its ends are the same term."),
                ],
                default="",
            ),
        ),
        migrations.CreateModel(
            name="Passage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.TextField()),
                ("heading", models.TextField()),
                ("text", models.TextField()),
                ("links", models.JSONField(default=list)),
                (
                    "document",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="passages", to="relations.document"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PassageMemory",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("passage", models.TextField()),
                ("stamp", models.TextField()),
                ("tagged", models.TextField()),
                ("scores", models.BinaryField()),
                (
                    "document",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="relations.document"
                    ),
                ),
            ],
        ),
    ]
