from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("review", "0003_fill_deciders_and_history")]

    operations = [
        migrations.RemoveConstraint("exclusion", "excluded_once"),
        migrations.RemoveField("exclusion", "scope"),
        migrations.RemoveField("exclusion", "name"),
        migrations.AddConstraint(
            "exclusion",
            models.UniqueConstraint(fields=("category",), condition=~models.Q(category=""), name="excluded_once"),
        ),
    ]
