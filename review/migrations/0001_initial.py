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
            name='FailedLogin',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('username', models.TextField()),
                ('address', models.TextField()),
                ('created', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name='Audit',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('side', models.CharField(choices=[('accept', 'auto-accept'), ('reject', 'auto-reject')], max_length=8)),
                ('target', models.FloatField(default=0.9)),
                ('asked_until', models.PositiveIntegerField(default=0)),
                ('note', models.TextField(default='')),
                ('body', models.JSONField(default=list)),
                ('cuts', models.JSONField(default=list)),
                ('judged', models.PositiveIntegerField(default=0)),
                ('goal', models.PositiveIntegerField(default=0)),
                ('certified', models.FloatField(null=True)),
                ('warning', models.TextField(default='')),
                ('threshold', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='audits', to='classifiers.threshold')),
            ],
        ),
        migrations.CreateModel(
            name='AuditItem',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveIntegerField()),
                ('confidence', models.FloatField()),
                ('turn', models.FloatField(db_index=True, null=True)),
                ('audit', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='items', to='review.audit')),
                ('triple', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='audit_items', to='relations.triple')),
            ],
        ),
        migrations.CreateModel(
            name='CalibrationRound',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('open', models.BooleanField(default=True)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('triples', models.ManyToManyField(related_name='rounds', to='relations.triple')),
            ],
        ),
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
            name='Lease',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('hand', models.UUIDField()),
                ('expires', models.DateTimeField()),
                ('annotator', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='leases', to=settings.AUTH_USER_MODEL)),
                ('triple', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='leases', to='relations.triple')),
            ],
        ),
        migrations.CreateModel(
            name='SecondOpinion',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('given', models.BooleanField(default=False)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('first', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('second', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('triple', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='second_opinion', to='relations.triple')),
            ],
        ),
        migrations.CreateModel(
            name='Skip',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('to_admin', models.BooleanField(default=False)),
                ('comment', models.TextField(default='')),
                ('token', models.UUIDField(null=True, unique=True)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('annotator', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='skips', to=settings.AUTH_USER_MODEL)),
                ('triple', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='skips', to='relations.triple')),
            ],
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
                ('reason', models.CharField(choices=[('not_stated', 'The text does not say this'), ('wrong_term', 'A term is wrong or broken'), ('wrong_relation', 'Wrong relation or direction'), ('vague', 'Too vague to be useful'), ('not_a_fact', 'Negated, planned or hypothetical')], default='', max_length=16)),
                ('comment', models.TextField(default='')),
                ('token', models.UUIDField(null=True, unique=True)),
                ('retracted', models.BooleanField(default=False)),
                ('subject_text', models.TextField()),
                ('relation', models.CharField(max_length=16)),
                ('object_text', models.TextField()),
                ('sentence', models.TextField(default='')),
                ('page_title', models.TextField(default='')),
                ('annotator', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='votes', to=settings.AUTH_USER_MODEL)),
                ('evidence', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='votes', to='relations.evidence')),
                ('fix_of', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='fixes', to='review.vote')),
                ('model', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to='classifiers.modelversion')),
                ('replaced_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='replaced', to='review.vote')),
                ('triple', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='votes', to='relations.triple')),
            ],
        ),
        migrations.AddConstraint(
            model_name='audit',
            constraint=models.UniqueConstraint(fields=('threshold', 'side'), name='one_audit_a_side'),
        ),
        migrations.AddConstraint(
            model_name='audititem',
            constraint=models.UniqueConstraint(fields=('audit', 'position'), name='one_item_a_position'),
        ),
        migrations.AddConstraint(
            model_name='calibrationround',
            constraint=models.UniqueConstraint(condition=models.Q(('open', True)), fields=('open',), name='one_open_round'),
        ),
        migrations.AddConstraint(
            model_name='lease',
            constraint=models.UniqueConstraint(fields=('triple', 'annotator'), name='one_lease_a_person'),
        ),
        migrations.AddIndex(
            model_name='secondopinion',
            index=models.Index(condition=models.Q(('given', False)), fields=['id'], name='awaited_opinions'),
        ),
        migrations.AddConstraint(
            model_name='skip',
            constraint=models.UniqueConstraint(fields=('triple', 'annotator'), name='one_skip_a_person'),
        ),
        migrations.AddIndex(
            model_name='vote',
            index=models.Index(fields=['annotator', '-created'], name='votes_of_a_person'),
        ),
        migrations.AddConstraint(
            model_name='vote',
            constraint=models.UniqueConstraint(condition=models.Q(('current', True)), fields=('triple', 'annotator'), name='one_vote_a_person'),
        ),
    ]
