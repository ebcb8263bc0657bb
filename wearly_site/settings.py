"""Django's settings. docs/settings.md lists the environment variables behind them."""

from datetime import timedelta
from urllib.parse import urlsplit

import django_stubs_ext
import platformdirs

from wearly_site import backends
from wearly_site import environment as env

django_stubs_ext.monkeypatch()

DATA_DIR = env.prepare_data_folder()
MODELS_DIR = env.read_folder("WEARLY_MODELS_DIR", platformdirs.user_cache_path("wearly") / "models")
VISION_THREADS = env.read_count("WEARLY_VISION_THREADS", 1)
WEB_WORKERS = env.read_count("WEARLY_WEB_WORKERS", 1)
PHOTO_WORKERS = env.read_count("WEARLY_PHOTO_WORKERS", 1)
OPEN_SIGNUP = env.read_flag("WEARLY_OPEN_SIGNUP")
MAX_REQUEST_BYTES = env.read_count("WEARLY_MAX_REQUEST_MB", 256) * 1024 * 1024

DEBUG = env.read_flag("WEARLY_DEBUG")
SECRET_KEY = env.read_text("WEARLY_SECRET_KEY") or env.read_or_create_secret(DATA_DIR / "secret")

# Addresses

PUBLIC_URL = env.read_origin("WEARLY_PUBLIC_URL")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.read_list("WEARLY_ALLOWED_HOSTS")]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True

# Outside services

WEATHER_URL = env.read_url("WEARLY_WEATHER_URL", "https://api.open-meteo.com")
GEOCODING_URL = env.read_url("WEARLY_GEOCODING_URL", "https://geocoding-api.open-meteo.com")
FETCH_ALLOWED_HOSTS = env.read_list("WEARLY_FETCH_ALLOWED_HOSTS")

# Apps and requests

INSTALLED_APPS = [
    "wearly_site",
    "transfer",
    "styling",
    "shopping",
    "wardrobe",
    "accounts",
    "allauth",
    "allauth.account",
    "django_htmx",
    "drf_spectacular",
    "rest_framework",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
ROOT_URLCONF = "wearly_site.urls"
WSGI_APPLICATION = "wearly_site.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [env.find_bundled_folder("templates")],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "wearly_site.template_tags"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "wearly_site.form_renderer.FormRenderer"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "blob:", "data:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("en-gb", "British English"), ("en-au", "Australian English")]
TIME_ZONE = "UTC"

# Data

DATABASES = {"default": backends.configure_database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
STORAGES = {
    "default": backends.configure_picture_store(DATA_DIR),
    "staticfiles": {"BACKEND": "wearly_site.static_files.HashedStaticFiles"},
}
STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [env.find_bundled_folder("static")]

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
SESSION_COOKIE_AGE = int(timedelta(days=180).total_seconds())
ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {"signup": "accounts.forms.SignupForm"}
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "Wearly: "
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True

MAIL_IS_CONFIGURED = bool(env.read_text("WEARLY_EMAIL_URL"))
DEFAULT_FROM_EMAIL = env.read_text("WEARLY_EMAIL_FROM", "Wearly <wearly@localhost>")
vars().update(backends.configure_mail())

# REST API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.api.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["accounts.api.HasAccess"],
    "DEFAULT_PARSER_CLASSES": ["wearly_lib.api.parsing.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "wearly_lib.api.paging.Pagination",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "wearly_lib.api.errors.handle_exception",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Wearly",
    "DESCRIPTION": "A closet, and an outfit from it with a reason for every piece.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "COMPONENT_SPLIT_REQUEST": True,
    "SERVE_INCLUDE_SCHEMA": False,
    # Choices stay inline: lifting them into named enums makes unrelated fields' names collide.
    "POSTPROCESSING_HOOKS": [],
}

# Background work; wearly_site/celery.py has the rest

BROKER_URL = backends.read_broker_url()

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
    },
}
