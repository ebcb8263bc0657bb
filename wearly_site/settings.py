"""Django's settings. docs/running/settings.md lists the environment variables behind them."""

from datetime import timedelta
from urllib.parse import urlsplit

import django_stubs_ext
import platformdirs

from wearly_site import configuring, proxy, rate_limits
from wearly_site import environment as env

django_stubs_ext.monkeypatch()

DATA_DIR = env.prepare_data_folder()
MODELS_DIR = env.read_folder("WEARLY_MODELS_DIR", platformdirs.user_cache_path("wearly") / "models")
VISION_THREADS = env.read_count("WEARLY_VISION_THREADS", 1)
WEB_WORKERS = env.read_count("WEARLY_WEB_WORKERS", 1)
PHOTO_WORKERS = env.read_count("WEARLY_PHOTO_WORKERS", 1)
OPEN_SIGNUP = env.read_flag("WEARLY_OPEN_SIGNUP")
DEVICE_PATIENCE_MS = env.read_count("WEARLY_DEVICE_PATIENCE_MS", 1000)
MAX_REQUEST_BYTES = env.read_count("WEARLY_MAX_REQUEST_MB", 256) * 1024 * 1024
# A JSON body, or the text of a form. A shop's page is the largest thing that is sent so.
DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 1024 * 1024

DEBUG = env.read_flag("WEARLY_DEBUG")
SECRET_KEY = env.read_text("WEARLY_SECRET_KEY")
SECRET_FILE = None if SECRET_KEY else DATA_DIR / "secret"
if SECRET_FILE:
    SECRET_KEY = env.read_or_create_secret(SECRET_FILE)

# Addresses

PUBLIC_URL = env.read_origin("WEARLY_PUBLIC_URL")
NAMED_HOSTS = env.read_list("WEARLY_ALLOWED_HOSTS")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *NAMED_HOSTS]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
vars().update(proxy.configure_tls_proxy(PUBLIC_URL), **configuring.configure_cors())

# Outside services

WEATHER_URL = env.read_url("WEARLY_WEATHER_URL", "https://api.open-meteo.com")
GEOCODING_URL = env.read_url("WEARLY_GEOCODING_URL", "https://geocoding-api.open-meteo.com")
FETCH_ALLOWED_HOSTS = env.read_list("WEARLY_FETCH_ALLOWED_HOSTS")
LLM_URL = env.read_url("WEARLY_LLM_URL")
LLM_MODEL = env.read_text("WEARLY_LLM_MODEL")
LLM_KEY = env.read_text("WEARLY_LLM_KEY")
LLM_SECONDS = env.read_count("WEARLY_LLM_SECONDS", 60)
LLM_THREADS = env.read_count("WEARLY_LLM_THREADS", 2)
LLM_IS_CONFIGURED = bool(LLM_URL and LLM_MODEL)

# Apps and requests

INSTALLED_APPS = [
    "wearly_site.apps.SiteConfig",
    "operations",
    "offline",
    "transfer",
    "styling",
    "shopping",
    "wardrobe",
    "accounts",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "corsheaders",
    "django_htmx",
    "drf_spectacular",
    "rest_framework",
    "wearly_site.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]
MIDDLEWARE = [
    "wearly_site.proxy.SpareDirectRequests",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "operations.logs.observe_requests",
    "corsheaders.middleware.CorsMiddleware",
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
    "offline.middleware.clear_on_leaving",
    "wearly_lib.limits.rates.RateLimitMiddleware",
]
ROOT_URLCONF = "wearly_site.urls"
WSGI_APPLICATION = "wearly_site.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [env.find_bundled_folder("templates")],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "wearly_site.templating"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.access.offer_closet",
            ],
        },
    }
]
FORM_RENDERER = "wearly_site.templating.FormRenderer"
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

DATABASES = {"default": configuring.configure_database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
STORAGES = {
    "default": configuring.configure_picture_store(DATA_DIR),
    "staticfiles": {"BACKEND": "wearly_site.static_files.HashedStaticFiles"},
}
STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [env.find_bundled_folder("static"), ("vis-network", env.find_graph_library())]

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
SOCIALACCOUNT_PROVIDERS = configuring.configure_sign_in_provider()

ACCOUNT_ADAPTER = "accounts.sign_in.AccountAdapter"
ACCOUNT_FORMS = {
    "signup": "accounts.sign_in.SignupForm",
    "change_password": "accounts.sign_in.ChangePasswordForm",
    "reset_password_from_key": "accounts.sign_in.ResetPasswordForm",
}
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "Wearly: "
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "mfa"]
SESSION_SERIALIZER = "wearly_lib.encryption.SessionSerializer"
MFA_ADAPTER = "accounts.sign_in.MFAAdapter"
MFA_FORMS = {"activate_totp": "accounts.sign_in.TwoFactorForm"}
MFA_TOTP_ISSUER = "Wearly"
MFA_TOTP_TOLERANCE = 1
# A site without mail can verify no address.
MFA_ALLOW_UNVERIFIED_EMAIL = True
SOCIALACCOUNT_ADAPTER = "accounts.sign_in.ProviderAdapter"
SOCIALACCOUNT_FORMS = {"signup": "accounts.sign_in.ProviderSignupForm"}
# By way of a form, every new account passes the adapter, which uses up its invitation.
SOCIALACCOUNT_AUTO_SIGNUP = False

MAIL_IS_CONFIGURED = bool(env.read_text("WEARLY_EMAIL_URL"))
DEFAULT_FROM_EMAIL = env.read_text("WEARLY_EMAIL_FROM", "Wearly <wearly@localhost>")
vars().update(configuring.configure_mail())

# REST API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.api.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["accounts.api.HasAccess"],
    "DEFAULT_THROTTLE_CLASSES": ["wearly_lib.limits.rates.ApiThrottle"],
    "DEFAULT_PARSER_CLASSES": ["wearly_lib.api.input.JSONParser"],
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
    "POSTPROCESSING_HOOKS": ["wearly_lib.api.errors.add_error_answers"],
}

# Background work; wearly_site/celery.py has the rest

BROKER_URL = env.read_service_url("CELERY_BROKER_URL", schemes=("redis", "rediss"))

# Rate limits

RATE_LIMITS = rate_limits.read_rates()
ACCOUNT_RATE_LIMITS = rate_limits.configure_sign_in_limits(RATE_LIMITS["sign_in"])
CACHES = rate_limits.configure_caches(
    data_dir=DATA_DIR, broker_url=BROKER_URL, database=str(DATABASES["default"]["NAME"])
)

# Watching the site

LOGGING = configuring.configure_logging(secret_key=SECRET_KEY)
METRICS_TOKEN = env.read_text("WEARLY_METRICS_TOKEN")
