from django.db import migrations, models


def keep_without_a_core(apps, editor):
    """A workspace in use keeps its tree, its exports and its certificates until its admin chooses a core."""
    if apps.get_model("relations", "Term").objects.exists():
        apps.get_model("relations", "Setting").objects.create(name="core", value={"shipped": False, "own": ""})


class Migration(migrations.Migration):

    dependencies = [
        ('relations', '0005_documents'),
    ]

    operations = [
        migrations.AddField(
            model_name='meaning',
            name='imported',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='release',
            name='people_only',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='term',
            name='covered',
            field=models.JSONField(default=dict),
        ),
        migrations.AlterField(
            model_name='triple',
            name='hold',
            field=models.TextField(choices=[('cycle', 'It would close a cycle of “is a” links.'), ('individual', 'Its object is an individual, and nothing can be a kind of an individual.'), ('inherited', 'Many terms would inherit it, and it is only said in passing.'), ('sweeping', 'It would claim this one individual of every member of a class.'), ('concept', 'Its subject is in the core ontology, which gives it other parents.'), ('disjoint', 'Its subject is, more surely, of a kind that cannot also be this.'), ('stray', 'One other page says it, and its subject’s own page gives another kind.'), ('reverse', 'The same is claimed, more surely, in the other direction.')], default=''),
        ),
        migrations.RunPython(keep_without_a_core, migrations.RunPython.noop),
    ]
