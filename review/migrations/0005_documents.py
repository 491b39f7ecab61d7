from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("review", "0004_drop_exclusion_names"), ("relations", "0005_documents")]

    operations = [migrations.RenameField("exclusion", "page", "document")]
