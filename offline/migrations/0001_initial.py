"""Takes two tables over from `transfer`, without touching them."""

import uuid
from functools import partial

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models


def relabel(apps: Apps, schema_editor: object, *, before: str, after: str) -> None:
    """Permissions hang on the content type, so whoever has one keeps it."""
    types = apps.get_model('contenttypes', 'ContentType').objects
    types.filter(app_label=before, model__in=['checkpoint', 'receipt']).update(app_label=after)


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('accounts', '0008_last_edit'),
        ('contenttypes', '0002_remove_content_type_name'),
        ('transfer', '0006_hand_over_sync'),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(state_operations=[
            migrations.CreateModel(
                name='Checkpoint',
                fields=[
                    ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                    ('uid', models.UUIDField(default=uuid.uuid4, editable=False)),
                    ('created_at', models.DateTimeField(auto_now_add=True)),
                    ('change', models.BigIntegerField()),
                    ('closet', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='accounts.closet')),
                ],
                options={
                    'db_table': 'transfer_checkpoint',
                    'abstract': False,
                    'constraints': [models.UniqueConstraint(fields=('closet', 'uid'), name='transfer_checkpoint_uid'), models.UniqueConstraint(fields=('closet', 'change'), name='transfer_checkpoint_once')],
                },
            ),
            migrations.CreateModel(
                name='Receipt',
                fields=[
                    ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                    ('uid', models.UUIDField(default=uuid.uuid4, editable=False)),
                    ('created_at', models.DateTimeField(auto_now_add=True)),
                    ('outcome', models.CharField(choices=[('applied', 'Applied'), ('refused', 'Refused'), ('in_bin', 'In Bin'), ('overtaken', 'Overtaken')], max_length=10)),
                    ('errors', models.JSONField(default=dict)),
                    ('sent_id', models.UUIDField(help_text="The device's id for a row that was known.", null=True)),
                    ('known_id', models.UUIDField(help_text="That row's own id.", null=True)),
                    ('closet', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='accounts.closet')),
                ],
                options={
                    'db_table': 'transfer_receipt',
                    'abstract': False,
                    'indexes': [models.Index(condition=models.Q(('sent_id__isnull', False)), fields=['closet', 'sent_id'], name='transfer_receipt_alias')],
                    'constraints': [models.UniqueConstraint(fields=('closet', 'uid'), name='transfer_receipt_uid')],
                },
            ),
        ]),
        migrations.RunPython(
            partial(relabel, before='transfer', after='offline'),
            partial(relabel, before='offline', after='transfer'),
        ),
    ]
