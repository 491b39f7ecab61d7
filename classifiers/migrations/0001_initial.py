import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='ModelVersion',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('parser', models.CharField(max_length=16)),
                ('correction', models.JSONField(default=dict)),
                ('trained_on', models.JSONField(default=list)),
                ('trial', models.JSONField(default=dict)),
                ('active', models.BooleanField(default=False)),
                ('created', models.DateTimeField(auto_now_add=True)),
            ],
            options={
                'constraints': [models.UniqueConstraint(condition=models.Q(('active', True)), fields=('active',), name='one_active')],
            },
        ),
        migrations.CreateModel(
            name='Threshold',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('lane', models.CharField(max_length=64)),
                ('accept_from', models.FloatField(null=True)),
                ('standing', models.CharField(choices=[('unset', 'Not set'), ('starter', 'Starter'), ('manual', 'Manual'), ('certified', 'Certified'), ('stale', 'Stale')], default='unset', max_length=16)),
                ('reject_below', models.FloatField(null=True)),
                ('reject_standing', models.CharField(choices=[('unset', 'Not set'), ('starter', 'Starter'), ('manual', 'Manual'), ('certified', 'Certified'), ('stale', 'Stale')], default='unset', max_length=16)),
                ('model', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='thresholds', to='classifiers.modelversion')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('model', 'lane'), name='one_threshold_a_lane')],
            },
        ),
    ]
