import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('classifiers', '0001_initial'),
        ('relations', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Change',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('action', models.CharField(max_length=32)),
                ('summary', models.TextField()),
                ('data', models.JSONField(default=dict)),
                ('created', models.DateTimeField(auto_now_add=True)),
                ('other_term', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='relations.term')),
                ('term', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='changes', to='relations.term')),
                ('triple', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='changes', to='relations.triple')),
                ('undoes', models.OneToOneField(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='undone_by', to='review.change')),
                ('user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Exclusion',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('scope', models.CharField(choices=[('page', 'Page'), ('category', 'Category')], max_length=16)),
                ('name', models.TextField()),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('scope', 'name'), name='excluded_once')],
            },
        ),
        migrations.CreateModel(
            name='Vote',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('verdict', models.CharField(choices=[('accept', 'Accept'), ('reject', 'Reject')], max_length=8)),
                ('purpose', models.CharField(choices=[('queue', 'Queue'), ('audit', 'Audit'), ('overlap', 'Overlap'), ('calibration', 'Calibration'), ('adjudication', 'Adjudication'), ('import', 'Import'), ('bulk', 'Bulk'), ('added', 'Added')], max_length=16)),
                ('current', models.BooleanField(default=True)),
                ('independent', models.BooleanField(default=True)),
                ('seconds', models.FloatField(null=True)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('subject_text', models.TextField()),
                ('relation', models.CharField(max_length=16)),
                ('object_text', models.TextField()),
                ('sentence', models.TextField(default='')),
                ('page_title', models.TextField(default='')),
                ('annotator', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='votes', to=settings.AUTH_USER_MODEL)),
                ('evidence', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='votes', to='relations.evidence')),
                ('model', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to='classifiers.modelversion')),
                ('triple', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='votes', to='relations.triple')),
            ],
            options={
                'constraints': [models.UniqueConstraint(condition=models.Q(('current', True)), fields=('triple', 'annotator'), name='one_vote_a_person')],
            },
        ),
    ]
