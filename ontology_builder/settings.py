"""Django settings. Everything that an operator may change comes from the environment."""

import os
from pathlib import Path

from ontology_builder import environment
from relations.values.findings import DEFAULT_FLOOR

PACKAGE = Path(__file__).parent
HOME = environment.home()
SECRET_KEY = os.environ.get("ONTOLOGY_BUILDER_SECRET_KEY") or environment.stored_secret(HOME / "secret-key")
DEBUG = False

PARSER = environment.choice("ONTOLOGY_BUILDER_PARSER", "spacy", "stanza")
PARSER_MODEL = os.environ.get("ONTOLOGY_BUILDER_PARSER_MODEL", "")
CANDIDATE_FLOOR = environment.number("ONTOLOGY_BUILDER_FLOOR", DEFAULT_FLOOR, lowest=0, highest=1)
PROCESSES = environment.processes()
IS_SERVER = False  # `serve` sets it: a request leaves long work to a job, where a command does it itself
UPLOAD_LIMIT = 100 * 2**20
DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * 2**20  # of a request, apart from its files

DATABASES = {"default": environment.database(HOME / "workspace.sqlite3")}
REDIS_URL = environment.address("REDIS_URL", "redis", "rediss").geturl()

_public = environment.address("ONTOLOGY_BUILDER_URL", "http", "https")
PUBLIC_URL = f"{_public.scheme}://{_public.netloc}" if _public.netloc else ""
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *filter(None, [_public.hostname])]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
BEHIND_HTTPS = _public.scheme == "https"
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = BEHIND_HTTPS
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = BEHIND_HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if BEHIND_HTTPS else 0

# Django's default reports a server error only by e-mail.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "relations",
    "classifiers",
    "review",
    "ontology_builder",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "ontology_builder.web.access.LoginMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "ontology_builder.web.access.AdminAreaMiddleware",
    "ontology_builder.web.middleware.ContentPolicyMiddleware",
    "ontology_builder.web.middleware.UserErrorMiddleware",
    "ontology_builder.web.middleware.WrongMethodMiddleware",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"} for name in ("MinimumLength", "CommonPassword")
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A checkout has the templates here; the wheel has them inside this package, where APP_DIRS finds them.
        "DIRS": [] if (PACKAGE / "templates").is_dir() else [PACKAGE.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "libraries": {name: f"ontology_builder.web.tags.{name}" for name in ("claims", "figures", "jobs")},
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
ROOT_URLCONF = "ontology_builder.web.urls"
LOGIN_URL = "/login/"
LOGIN_REDIRECT_URL = "/"
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"
USE_I18N = False
