from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classifiers", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="modelversion",
            name="starter",
            field=models.TextField(db_default="", default=""),
        ),
    ]
