"""The Redis through which workers are woken."""

from functools import cache

import redis
from django.conf import settings


def broker_is_up() -> bool:
    try:
        return bool(broker().ping())
    except redis.RedisError:
        return False


@cache
def broker() -> redis.Redis:
    return redis.Redis.from_url(settings.REDIS_URL, socket_timeout=2, socket_connect_timeout=2, retry=None)
