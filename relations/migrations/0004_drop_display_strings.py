from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("relations", "0003_fill_identities_and_codes")]

    operations = [
        migrations.RemoveField("evidence", "by_person"),
        migrations.RemoveField("triple", "decided_by"),
        migrations.AddConstraint("page", models.UniqueConstraint(fields=("source", "key"), name="one_document_a_key")),
    ]
