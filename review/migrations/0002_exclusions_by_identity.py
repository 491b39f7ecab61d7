import django.db.models.deletion
from django.db import migrations, models

ACTIONS = (
    "edit block merge split keep_apart exclude decide send_back threshold guideline audit model import release "
    "metadata team pattern undo"
).split()


class Migration(migrations.Migration):
    dependencies = [("review", "0001_initial"), ("relations", "0003_fill_identities_and_codes")]

    operations = [
        migrations.AddField("exclusion", "category", models.TextField(default="")),
        migrations.AddField(
            "exclusion",
            "page",
            models.OneToOneField("relations.page", django.db.models.deletion.PROTECT, null=True, related_name="+"),
        ),
        migrations.AlterField(
            "change",
            "action",
            models.CharField(choices=[(each, each.replace("_", " ").title()) for each in ACTIONS], max_length=32),
        ),
    ]
