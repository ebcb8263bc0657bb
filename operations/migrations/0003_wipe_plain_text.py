from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

# A changed row leaves its former text in free pages and in SQLite's write-ahead log.
STATEMENTS = {
    "sqlite": ["VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)"],
    "postgresql": ["VACUUM FULL styling_calendar, mfa_authenticator, django_session"],
}


def wipe_plain_text(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for statement in STATEMENTS[schema_editor.connection.vendor]:
        schema_editor.execute(statement)


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("operations", "0002_encrypt_secrets")]

    operations = [migrations.RunPython(wipe_plain_text)]
