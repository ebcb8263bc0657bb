from django.apps.registry import Apps
from django.core import signing
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from wearly_lib.encryption import SessionSerializer, encrypt

SESSION_SALT = "django.contrib.sessions.SessionStore"


def encrypt_secrets(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for calendar in apps.get_model("styling", "Calendar").objects.exclude(url="").only("url"):
        calendar.url = encrypt(calendar.url)
        calendar.save(update_fields=["url"])
    for factor in apps.get_model("mfa", "Authenticator").objects.all():
        for name in factor.data.keys() & {"secret", "seed"}:
            factor.data[name] = encrypt(factor.data[name])
        factor.save(update_fields=["data"])
    for session in apps.get_model("sessions", "Session").objects.all():
        try:
            held = signing.loads(session.session_data, salt=SESSION_SALT)
        except (signing.BadSignature, ValueError):
            session.delete()
        else:
            session.session_data = signing.dumps(
                held, salt=SESSION_SALT, serializer=SessionSerializer, compress=True
            )
            session.save()


class Migration(migrations.Migration):
    dependencies = [
        ("mfa", "0003_authenticator_type_uniq"),
        ("operations", "0001_initial"),
        ("sessions", "0001_initial"),
        ("styling", "0007_calendar_link_as_text"),
    ]

    operations = [migrations.RunPython(encrypt_secrets)]
