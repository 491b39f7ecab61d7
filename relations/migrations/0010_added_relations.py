import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('relations', '0009_read_by_the_first_model'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='AddedRelation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=40, unique=True)),
                ('wording', models.TextField()),
                ('iri', models.TextField(default='')),
                ('guideline', models.TextField(default='')),
                ('subject_kinds', models.JSONField(default=list)),
                ('object_kinds', models.JSONField(default=list)),
                ('fields', models.JSONField(default=list)),
                ('enabled', models.BooleanField(default=True)),
            ],
        ),
        migrations.AddField(
            model_name='evidence',
            name='view',
            field=models.TextField(db_default='', default=''),
        ),
        migrations.AlterField(
            model_name='denial',
            name='relation',
            field=models.CharField(max_length=40),
        ),
        migrations.AlterField(
            model_name='evidence',
            name='relation',
            field=models.CharField(max_length=40),
        ),
        migrations.AlterField(
            model_name='outsidecandidate',
            name='relation',
            field=models.CharField(max_length=40),
        ),
        migrations.AlterField(
            model_name='patternchoice',
            name='relation',
            field=models.CharField(max_length=40),
        ),
        migrations.AlterField(
            model_name='triple',
            name='relation',
            field=models.CharField(max_length=40),
        ),
        migrations.CreateModel(
            name='Question',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('relation', models.CharField(default='', max_length=40)),
                ('inverse', models.BooleanField(default=False)),
                ('only', models.CharField(choices=[('', 'Named things and classes'), ('individual', 'Named things'), ('class', 'Classes')], default='', max_length=16)),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('kind', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='relations.term')),
                ('term', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='relations.term')),
            ],
        ),
    ]
