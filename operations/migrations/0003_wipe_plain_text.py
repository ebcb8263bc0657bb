from django.db import migrations

# A changed row leaves its former text in free pages and in SQLite's write-ahead log.
STATEMENTS = {
    "sqlite": ["VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)"],
    "postgresql": ["VACUUM FULL styling_calendar, mfa_authenticator, django_session"],
}


def wipe_plain_text(apps, schema_editor):
    for statement in STATEMENTS[schema_editor.connection.vendor]:
        schema_editor.execute(statement)


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("operations", "0002_encrypt_secrets")]

    operations = [migrations.RunPython(wipe_plain_text)]
