"""The one settings module. Every choice comes from the environment, through `config`."""

import sys
from email.utils import formataddr
from urllib.parse import urlsplit

import django_stubs_ext

from ohno_service.config import embedded, environment, push, sign_in, theme

django_stubs_ext.monkeypatch()  # Lets ModelAdmin[Game] and the like be written at run time.

# The service

PUBLIC_URL = environment.public_url()
HTTPS = PUBLIC_URL.startswith("https://")
TRUSTED_PROXIES = environment.number("OHNO_TRUSTED_PROXIES", int(HTTPS), most=10)  # Only a proxy can end TLS for us.
RATE_LIMITS = environment.flag("OHNO_RATE_LIMITS", True)
MIN_TURN_SECONDS = environment.number("OHNO_MIN_TURN_SECONDS", 30, least=1, most=86400)
SANDBOX = environment.flag("OHNO_SANDBOX", False)
STRANGERS = environment.flag("OHNO_STRANGERS", True)
WEBHOOK_PRIVATE_HOSTS = environment.hosts("OHNO_WEBHOOK_PRIVATE_HOSTS")
CORS_ORIGINS = [origin.rstrip("/").lower() for origin in environment.items("OHNO_CORS_ORIGINS")]
MAX_PENDING_REQUESTS = environment.number("OHNO_MAX_PENDING_REQUESTS", 200, least=1)
API_THREADS = environment.pool_size() - 2  # The rest of the pool is for pages.
ARCHIVE_AFTER_DAYS = environment.number("OHNO_ARCHIVE_AFTER_DAYS", 0, most=36500)
REDIS_URL = environment.redis_url()

# The name and the theme. Django looks in a theme's folders before ours.

APP_NAME = theme.app_name()
THEME_DIR = theme.folder()
LOCALE_PATHS = theme.part(THEME_DIR, "locale")
STATICFILES_DIRS = [(f"web/{name}", each) for name in ("icons", "pictures") for each in theme.part(THEME_DIR, name)]

# Rate limits, as the most in a window. docs/settings.md gives each one's window, and the arithmetic.

LIMITS = {
    name: environment.number(f"OHNO_LIMIT_{name.upper()}", most, least=1)
    for name, most in {
        "client_requests": 600,
        "requests": 12_000,
        "anonymous_requests": 3000,
        "sign_ups": 600,
        "sign_ups_a_day": 3000,
        "provider_steps": 1200,
        "mailed_codes": 300,
        "mailed_codes_a_day": 720,
        "wrong_mailed_codes": 300,
        "wrong_mailed_codes_a_day": 4320,
        "wrong_invite_codes": 300,
        "wrong_invite_codes_a_day": 8640,
        "wrong_pairing_codes": 300,
        "wrong_pairing_codes_a_day": 2880,
        "friend_requests": 1000,
        "friend_requests_a_day": 4800,
        "wrong_passwords": 20,
    }.items()
}

# App links

IOS_APP_IDS = environment.items("OHNO_IOS_APP_IDS")
ANDROID_PACKAGE = environment.text("OHNO_ANDROID_PACKAGE")
ANDROID_FINGERPRINTS = environment.fingerprints("OHNO_ANDROID_FINGERPRINTS", required=bool(ANDROID_PACKAGE))
APP_STORE_URL = environment.text("OHNO_APP_STORE_URL")
PLAY_STORE_URL = environment.text("OHNO_PLAY_STORE_URL")

# Django

DEBUG = False
_RESTORING = bool(environment.text("OHNO_RESTORING"))  # `ohno restore` sets it, since it fixes what the check refuses.
if not (environment.text("DATABASE_URL") or _RESTORING):
    embedded.check_folder()
SECRET_KEY = "unused while restoring" if _RESTORING else environment.secret_key()
SECRET_KEY_FALLBACKS = environment.old_secret_keys()
ALLOWED_HOSTS = environment.allowed_hosts()
DATABASES = {"default": environment.database()}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
AUTH_USER_MODEL = "players.Account"
ROOT_URLCONF = "ohno_service.urls"
CSRF_FAILURE_VIEW = "ohno_service.web.error_pages.stale_form"
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"

INSTALLED_APPS = [
    "ohno_service.dashboard",  # Ahead of Unfold, some of whose templates it replaces.
    "unfold.apps.BasicAppConfig",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_otp",
    "django_otp.plugins.otp_static",
    "django_otp.plugins.otp_totp",
    "ninja",
    "ohno_service",
    "ohno_service.studio",
    "ohno_service.api",
    "ohno_service.base",
    "ohno_service.web",
    "players",
    "players.notifications",
    "games",
    "ohno_service.seasons",
]

# For pages only. The API's own handler in `asgi` runs none of these.
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_otp.middleware.OTPMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": theme.part(THEME_DIR, "templates"),
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 12}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

# Static files are served straight from the packages, so there is no collectstatic step.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

# HTTPS follows from the public address.

CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
SECURE_HSTS_SECONDS = environment.number("OHNO_HSTS_SECONDS", 365 * 86400) * HTTPS
SECURE_HSTS_INCLUDE_SUBDOMAINS = environment.flag("OHNO_HSTS_SUBDOMAINS", False)
SECURE_HSTS_PRELOAD = environment.flag("OHNO_HSTS_PRELOAD", False)
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]  # They ask for those two, which bind a whole domain.
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if TRUSTED_PROXIES else None

# Mail

globals().update(environment.email())
MAIL_IS_SET_UP = bool(environment.text("EMAIL_URL")) or not HTTPS
if not MAIL_IS_SET_UP:
    EMAIL_BACKEND = "ohno_service.base.no_mail.EmailBackend"
EMAIL_TIMEOUT = 15
_NO_REPLY = formataddr((APP_NAME, f"no-reply@{urlsplit(PUBLIC_URL).hostname}"))
DEFAULT_FROM_EMAIL = environment.text("OHNO_FROM_EMAIL", _NO_REPLY)

# Push

FCM_ACCOUNT_KEY = push.fcm_account()
FCM_URL = push.url("OHNO_FCM_URL", "https://fcm.googleapis.com")
APNS_KEY = push.apns_key()
APNS_DEVELOPMENT_KEY = push.apns_development_key(APNS_KEY)
APNS_URL = push.url("OHNO_APNS_URL", "https://api.push.apple.com")
APNS_DEVELOPMENT_URL = push.url("OHNO_APNS_DEVELOPMENT_URL", "https://api.sandbox.push.apple.com")
EXPO_ACCESS_TOKEN = push.word("OHNO_EXPO_ACCESS_TOKEN")
EXPO = environment.flag("OHNO_EXPO", bool(EXPO_ACCESS_TOKEN))
EXPO_URL = push.url("OHNO_EXPO_URL", "https://exp.host")
WEB_PUSH = environment.flag("OHNO_WEB_PUSH", True)
WEB_PUSH_HOSTS = push.web_push_hosts()
VAPID_PRIVATE_KEY = push.vapid_key(SECRET_KEY)
VAPID_KEY_IS_GIVEN = bool(environment.text("OHNO_VAPID_PRIVATE_KEY"))
VAPID_CONTACT = push.vapid_contact(PUBLIC_URL, DEFAULT_FROM_EMAIL)
PUSH_TIMEOUT = 10

# Accounts

SIGN_IN_PROVIDERS = sign_in.providers()
KEEP_DAYS = {
    what: environment.number(f"OHNO_KEEP_{what.upper()}_DAYS", days, least=1, most=36500)
    for what, days in {
        "idle_guests": 365,
        "idle_pupils": 365,
        "notifications": 90,
        "deliveries": 30,
        "dead_lobbies": 90,
        "reports": 90,
    }.items()
}

# The dashboard

REQUIRE_SECOND_FACTOR = environment.flag("OHNO_REQUIRE_SECOND_FACTOR", HTTPS or bool(environment.text("DATABASE_URL")))
METRICS_TOKEN = environment.secret("OHNO_METRICS_TOKEN")
SECURE_REDIRECT_EXEMPT = [r"^metrics$"]  # So that it can be scraped on loopback, behind the proxy.
SESSION_COOKIE_AGE = 12 * 3600
OTP_TOTP_ISSUER = APP_NAME
FORMAT_MODULE_PATH = "ohno_service.dashboard.formats"
UNFOLD = {
    "SITE_TITLE": APP_NAME,
    "SITE_HEADER": APP_NAME,
    "SITE_SYMBOL": "playing_cards",
    "STYLES": [f"{STATIC_URL}dashboard/dashboard.css"],
    "SCRIPTS": [f"{STATIC_URL}dashboard/forms.js"],
    "SIDEBAR": {"navigation": "ohno_service.dashboard.pages.frame.navigation"},
    "ACCOUNT": {"navigation": "ohno_service.dashboard.pages.frame.account_links"},
}

# Logs

LOG_REQUESTS = environment.flag("OHNO_LOG_REQUESTS", False)
JSON_LOGS = environment.flag("OHNO_JSON_LOGS", not sys.stderr.isatty())
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"safe": {"class": f"ohno_service.base.logs.{'Json' if JSON_LOGS else 'Text'}"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "safe"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "httpx": {"level": "WARNING"},  # At INFO it logs each URL, and a push URL holds a device's token.
        "ohno_service": {"level": "INFO"},
        "games": {"level": "INFO"},
        "players": {"level": "INFO"},
    },
}
