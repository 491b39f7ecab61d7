import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('review', '0007_belief'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterField(
            model_name='change',
            name='action',
            field=models.CharField(choices=[('edit', 'Edit'), ('block', 'Block'), ('merge', 'Merge'), ('split', 'Split'), ('keep_apart', 'Keep Apart'), ('exclude', 'Exclude'), ('decide', 'Decide'), ('send_back', 'Send Back'), ('threshold', 'Threshold'), ('guideline', 'Guideline'), ('audit', 'Audit'), ('model', 'Model'), ('import', 'Import'), ('release', 'Release'), ('metadata', 'Metadata'), ('team', 'Team'), ('pattern', 'Pattern'), ('relation', 'Relation'), ('core', 'Core'), ('scope', 'Scope'), ('add_fact', 'Add Fact'), ('add_synonym', 'Add Synonym'), ('undo', 'Undo')], max_length=32),
        ),
        migrations.AlterField(
            model_name='vote',
            name='relation',
            field=models.CharField(max_length=40),
        ),
        migrations.CreateModel(
            name='Token',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.TextField()),
                ('digest', models.CharField(max_length=64, unique=True)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('used', models.DateField(null=True)),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='tokens', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('user', 'name'), name='one_token_a_name')],
            },
        ),
    ]
