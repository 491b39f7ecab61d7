import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("review", "0006_core"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterField(
            model_name="change",
            name="action",
            field=models.CharField(
                choices=[
                    ("edit", "Edit"),
                    ("block", "Block"),
                    ("merge", "Merge"),
                    ("split", "Split"),
                    ("keep_apart", "Keep Apart"),
                    ("exclude", "Exclude"),
                    ("decide", "Decide"),
                    ("send_back", "Send Back"),
                    ("threshold", "Threshold"),
                    ("guideline", "Guideline"),
                    ("audit", "Audit"),
                    ("model", "Model"),
                    ("import", "Import"),
                    ("release", "Release"),
                    ("metadata", "Metadata"),
                    ("team", "Team"),
                    ("pattern", "Pattern"),
                    ("core", "Core"),
                    ("scope", "Scope"),
                    ("add_fact", "Add Fact"),
                    ("add_synonym", "Add Synonym"),
                    ("undo", "Undo"),
                ],
                max_length=32,
            ),
        ),
        migrations.CreateModel(
            name="Look",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("at", models.DateTimeField()),
                ("unveiled_at", models.DateTimeField(null=True)),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
    ]
