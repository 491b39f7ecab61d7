from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("relations", "0008_passages")]

    operations = [
        migrations.RunSQL("UPDATE relations_document SET read_by = 'first' WHERE NOT pending", migrations.RunSQL.noop)
    ]
