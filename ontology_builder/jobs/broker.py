"""The Redis through which workers are woken."""

import ssl
from functools import cache
from urllib.parse import parse_qsl, urlencode, urlsplit

import certifi
import redis
from django.conf import settings

from relations.lib.errors import UserError


def broker_is_up() -> bool:
    try:
        return bool(broker().ping())
    except redis.RedisError:
        return False


@cache
def broker() -> redis.Redis:
    return redis.Redis.from_url(broker_url(), socket_timeout=2, socket_connect_timeout=2, retry=None)


def broker_url() -> str:
    """REDIS_URL with its TLS options spelt out, because Celery verifies nothing unless it is told to."""
    options = _tls_options()
    return urlsplit(settings.REDIS_URL)._replace(query=urlencode(options)).geturl() if options else settings.REDIS_URL


def check_certificates() -> None:
    """Refuses what waiting would not mend. A Redis that is merely away may come back."""
    if not (options := _tls_options()):
        return
    try:
        ssl.create_default_context(cafile=options["ssl_ca_certs"])
    except OSError as error:
        raise UserError(
            f"REDIS_URL: ssl_ca_certs must name a PEM file of certificates, not {options['ssl_ca_certs']}: {error}"
        ) from None
    try:
        broker().ping()
    except redis.RedisError as error:
        if isinstance(error.__context__, ssl.SSLCertVerificationError):
            raise UserError(
                f"Redis's certificate is not trusted: {error.__context__.verify_message.rstrip('.')}. REDIS_URL must "
                "use a host name that is in the certificate, and name a private CA with ?ssl_ca_certs=/path/to/ca.pem"
            ) from None


def _tls_options() -> dict[str, str]:
    address = urlsplit(settings.REDIS_URL)
    if address.scheme != "rediss":
        return {}
    given = dict(parse_qsl(address.query))
    # Celery takes any value that it does not know, such as a misspelt one, for "none".
    verify = given.get("ssl_cert_reqs", "").lower() not in ("none", "cert_none")
    # certifi adds to the system's roots, of which python.org's macOS build has none.
    defaults = {"ssl_check_hostname": str(verify), "ssl_ca_certs": certifi.where()}
    return defaults | given | {"ssl_cert_reqs": "required" if verify else "none"}
