from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("relations", "0006_core"),
    ]

    operations = [
        migrations.AddField(
            model_name="document",
            name="unlearnt",
            field=models.BooleanField(db_default=False, db_index=True, default=False),
        ),
        migrations.AddField(
            model_name="term",
            name="profile",
            field=models.TextField(db_default="", default=""),
        ),
        migrations.AddField(
            model_name="triple",
            name="credence",
            field=models.FloatField(db_default=0, default=0),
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
    ]
