import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='ImportedOntology',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.TextField(unique=True)),
                ('iri', models.TextField(default='')),
                ('title', models.TextField(default='')),
                ('terms', models.PositiveIntegerField()),
                ('facts', models.PositiveIntegerField()),
                ('term_iris', models.JSONField(default=list)),
                ('updated', models.DateTimeField(auto_now=True)),
            ],
        ),
        migrations.CreateModel(
            name='Job',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(max_length=32)),
                ('title', models.TextField()),
                ('arguments', models.JSONField(default=dict)),
                ('state', models.CharField(choices=[('waiting', 'Waiting'), ('running', 'Running'), ('done', 'Done'), ('failed', 'Failed'), ('cancelled', 'Cancelled')], db_index=True, default='waiting', max_length=16)),
                ('message', models.TextField(default='')),
                ('warnings', models.JSONField(default=list)),
                ('stage', models.TextField(default='')),
                ('done', models.PositiveIntegerField(default=0)),
                ('total', models.PositiveIntegerField(default=0)),
                ('interruptions', models.PositiveIntegerField(default=0)),
                ('created', models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name='Redirect',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('title', models.TextField(unique=True)),
                ('target', models.TextField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name='Release',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=64, unique=True)),
                ('base_iri', models.TextField()),
                ('version_iri', models.TextField()),
                ('terms', models.PositiveIntegerField()),
                ('facts', models.PositiveIntegerField()),
                ('statements', models.BinaryField()),
                ('outline', models.BinaryField()),
                ('changes', models.BinaryField()),
                ('summary', models.TextField()),
                ('created', models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name='Setting',
            fields=[
                ('name', models.CharField(max_length=100, primary_key=True, serialize=False)),
                ('value', models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name='Page',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('title', models.TextField(db_index=True)),
                ('text', models.TextField()),
                ('url', models.TextField(default='')),
                ('links', models.JSONField(default=list)),
                ('bold_names', models.JSONField(default=list)),
                ('wiki', models.TextField(default='')),
                ('revision', models.BigIntegerField(null=True)),
                ('pending', models.BooleanField(db_index=True, default=True)),
                ('excluded', models.BooleanField(default=False)),
                ('fault', models.TextField(default='')),
            ],
            options={
                'constraints': [models.UniqueConstraint(condition=models.Q(('title', ''), _negated=True), fields=('title',), name='one_page_a_title')],
            },
        ),
        migrations.CreateModel(
            name='OutsideCandidate',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('system', models.TextField()),
                ('subject', models.TextField()),
                ('relation', models.CharField(max_length=16)),
                ('object', models.TextField()),
                ('sentence', models.TextField()),
                ('score', models.FloatField(null=True)),
                ('page', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='outside_candidates', to='relations.page')),
            ],
        ),
        migrations.CreateModel(
            name='Meaning',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.TextField(db_index=True)),
                ('folded', models.TextField(db_index=True)),
                ('source', models.CharField(choices=[('title', 'Title'), ('alias', 'Alias'), ('acronym', 'Acronym'), ('redirect', 'Redirect'), ('person', 'Person')], max_length=16)),
                ('key', models.TextField(db_index=True)),
                ('full_name', models.TextField()),
                ('title', models.TextField(default='')),
                ('page', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='meanings', to='relations.page')),
            ],
        ),
        migrations.CreateModel(
            name='PatternChoice',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('relation', models.CharField(max_length=16)),
                ('text', models.TextField()),
                ('enabled', models.BooleanField(default=True)),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('relation', 'text'), name='one_choice_a_pattern')],
            },
        ),
        migrations.CreateModel(
            name='Term',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('label', models.TextField(db_index=True)),
                ('key', models.TextField(null=True, unique=True)),
                ('slug', models.TextField(unique=True)),
                ('imported_iri', models.TextField(default='')),
                ('kind', models.CharField(choices=[('class', 'Class'), ('individual', 'Individual')], default='class', max_length=16)),
                ('is_purpose', models.BooleanField(default=False)),
                ('aliases', models.JSONField(default=list)),
                ('definition', models.TextField(default='')),
                ('title', models.TextField(default='')),
                ('url', models.TextField(default='')),
                ('edited', models.JSONField(default=list)),
                ('blocked', models.BooleanField(default=False)),
                ('page_count', models.IntegerField(default=0)),
                ('established', models.BooleanField(default=False)),
                ('family', models.TextField(db_index=True, default='')),
                ('outdated', models.BooleanField(default=False)),
                ('unplaced', models.BooleanField(default=False)),
                ('merged_into', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='absorbed', to='relations.term')),
                ('page', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='terms', to='relations.page')),
            ],
        ),
        migrations.CreateModel(
            name='ReleasedName',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('slug', models.TextField(unique=True)),
                ('label', models.TextField()),
                ('kind', models.CharField(choices=[('class', 'Class'), ('individual', 'Individual')], max_length=16)),
                ('term', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='released_names', to='relations.term')),
            ],
        ),
        migrations.CreateModel(
            name='Pin',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.TextField()),
                ('page', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='pins', to='relations.page')),
                ('term', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='pins', to='relations.term')),
            ],
        ),
        migrations.CreateModel(
            name='Triple',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('relation', models.CharField(max_length=16)),
                ('score', models.FloatField(default=0)),
                ('lane', models.CharField(max_length=64)),
                ('doubt', models.TextField(default='')),
                ('outdated', models.BooleanField(default=False)),
                ('hold', models.TextField(default='')),
                ('withdrawn', models.TextField(default='')),
                ('known_from', models.TextField(db_default='', default='')),
                ('sent_back', models.BooleanField(default=False)),
                ('lottery', models.FloatField()),
                ('status', models.CharField(choices=[('auto_accepted', 'Auto-accepted'), ('queued', 'Queued'), ('auto_rejected', 'Auto-rejected'), ('accepted', 'Accepted'), ('rejected', 'Rejected'), ('disputed', 'Disputed')], default='queued', max_length=16)),
                ('decided_by', models.TextField(default='')),
                ('object', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='as_object', to='relations.term')),
                ('subject', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='as_subject', to='relations.term')),
            ],
        ),
        migrations.CreateModel(
            name='Evidence',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('relation', models.CharField(max_length=16)),
                ('sentence', models.TextField(default='')),
                ('subject_text', models.TextField()),
                ('subject_start', models.IntegerField(null=True)),
                ('subject_end', models.IntegerField(null=True)),
                ('subject_is_topic', models.BooleanField(default=False)),
                ('subject_link', models.TextField(default='')),
                ('subject_tags', models.TextField(default='')),
                ('subject_determiner', models.TextField(default='')),
                ('object_text', models.TextField()),
                ('object_start', models.IntegerField(null=True)),
                ('object_end', models.IntegerField(null=True)),
                ('object_is_topic', models.BooleanField(default=False)),
                ('object_link', models.TextField(default='')),
                ('object_tags', models.TextField(default='')),
                ('object_determiner', models.TextField(default='')),
                ('proposers', models.JSONField(default=list)),
                ('pattern', models.TextField(default='')),
                ('lane', models.CharField(max_length=64)),
                ('starter_score', models.FloatField()),
                ('score', models.FloatField()),
                ('scored_by', models.IntegerField(db_default=0, default=0)),
                ('doubt', models.TextField(default='')),
                ('reasons', models.JSONField(default=dict)),
                ('known_from', models.TextField(db_default='', default='')),
                ('by_person', models.BooleanField(default=False)),
                ('page', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='evidence', to='relations.page')),
                ('triple', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='evidence', to='relations.triple')),
            ],
        ),
        migrations.CreateModel(
            name='UploadPart',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('file_number', models.PositiveIntegerField()),
                ('content', models.BinaryField()),
                ('job', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='upload_parts', to='relations.job')),
            ],
        ),
        migrations.CreateModel(
            name='PageCategory',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.TextField(db_index=True)),
                ('page', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='categories', to='relations.page')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('page', 'name'), name='category_once_a_page')],
            },
        ),
        migrations.AddIndex(
            model_name='term',
            index=models.Index(condition=models.Q(('outdated', True)), fields=['id'], name='outdated_terms'),
        ),
        migrations.AddIndex(
            model_name='term',
            index=models.Index(condition=models.Q(('unplaced', True)), fields=['id'], name='unplaced_terms'),
        ),
        migrations.AddIndex(
            model_name='term',
            index=models.Index(condition=models.Q(('blocked', True)), fields=['id'], name='blocked_terms'),
        ),
        migrations.AddConstraint(
            model_name='pin',
            constraint=models.UniqueConstraint(fields=('page', 'text'), name='one_pin_a_name'),
        ),
        migrations.AddIndex(
            model_name='triple',
            index=models.Index(fields=['status', '-score', 'relation'], name='triple_queue_order'),
        ),
        migrations.AddIndex(
            model_name='triple',
            index=models.Index(condition=models.Q(('outdated', True)), fields=['id'], name='outdated_triples'),
        ),
        migrations.AddIndex(
            model_name='triple',
            index=models.Index(condition=models.Q(('hold', ''), _negated=True), fields=['subject'], name='held_triples'),
        ),
        migrations.AddConstraint(
            model_name='triple',
            constraint=models.UniqueConstraint(fields=('subject', 'relation', 'object'), name='one_triple_a_claim'),
        ),
    ]
