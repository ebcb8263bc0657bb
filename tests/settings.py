"""The real settings, with a throw-away data folder and every outside address on loopback."""

import atexit
import os
import shutil
import tempfile

_FOLDER = tempfile.mkdtemp(prefix="wearly-tests-")
atexit.register(shutil.rmtree, _FOLDER, ignore_errors=True)

# Nothing listens on port 1. A test that wants an answer starts its own server.
_NOWHERE = "http://127.0.0.1:1"
os.environ.update(
    WEARLY_DATA_DIR=_FOLDER,
    WEARLY_REMBG_URL=f"{_NOWHERE}/u2net.onnx",
    WEARLY_WEATHER_URL=_NOWHERE,
    WEARLY_GEOCODING_URL=_NOWHERE,
    WEARLY_LLM_URL=_NOWHERE,
    AWS_EC2_METADATA_DISABLED="true",
)

from wearly_site.settings import *  # noqa: E402, F403
from wearly_site.settings import CACHES, DATA_DIR, DATABASES, STORAGES  # noqa: E402

# Counts in Valkey would outlast a test. The stack tests use it.
CACHES.pop("valkey", None)
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, unlike the default in memory, locks as it does in use.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
