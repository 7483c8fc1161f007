"""Fetching a provider's signing keys on a separate thread, so that a server that hangs blocks no request."""

import logging
import threading
import time

import jwt

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 1.5
# The wait while the server is known to hang. A write with an idempotency key waits inside its transaction, and on
# SQLite that blocks every other write.
SHORT_PATIENCE_SECONDS = 0.05
_MOST_WAITING = 2
# A token with an unknown key id causes no fetch if the keys are this new, or junk tokens could flood the provider.
_NEWEST_SECONDS = 30
# After a fetch has failed, the provider is left alone for this long.
_REST_SECONDS = 30
# A reply that arrives very slowly never times out, so after this long a second fetch may start.
_GIVEN_UP_SECONDS = 30


class NoKeys(Exception):
    """Raised when a token names a key that we do not hold, and the provider cannot be reached for it."""


class KeySet:
    def __init__(self, url: str, timeout: float) -> None:
        self._client = jwt.PyJWKClient(url, cache_jwk_set=False, timeout=timeout)
        self._lock, self._slots = threading.Lock(), threading.Semaphore(_MOST_WAITING)
        self._keys: dict[str | None, jwt.PyJWK] = {}
        self._fetched_at = self._started_at = self._failed_at = -float("inf")
        self._fetch: threading.Thread | None = None
        self._hangs = False

    def get(self, key_id: str | None, life: float) -> jwt.PyJWK:
        """Return the signing key with this id.

        Keys that are older than `life` seconds are fetched again. If that fails, the old keys stay in use.
        """
        asked_at = time.monotonic()
        stale = asked_at - self._fetched_at > (life if key_id in self._keys else min(life, _NEWEST_SECONDS))
        if stale and asked_at - self._failed_at > min(life, _REST_SECONDS):
            fetch = self._begin_fetch()
            if not (self._hangs and key_id in self._keys):
                self._wait_for(fetch)
        if key := self._keys.get(key_id):
            return key
        if stale and self._fetched_at < asked_at:
            raise NoKeys
        raise jwt.PyJWKClientError("The provider has no such key.")

    def _begin_fetch(self) -> threading.Thread:
        with self._lock:
            if not (self._fetch and self._fetch.is_alive() and time.monotonic() - self._started_at < _GIVEN_UP_SECONDS):
                self._fetch, self._started_at = threading.Thread(target=self._read, daemon=True), time.monotonic()
                self._fetch.start()
            return self._fetch

    def _wait_for(self, fetch: threading.Thread) -> None:
        if self._slots.acquire(blocking=False):
            fetch.join(SHORT_PATIENCE_SECONDS if self._hangs else PATIENCE_SECONDS)
            self._hangs = fetch.is_alive()
            self._slots.release()

    def _read(self) -> None:
        try:
            self._keys = {key.key_id: key for key in self._client.get_signing_keys()}
            self._fetched_at, self._hangs = time.monotonic(), False
        except (jwt.PyJWTError, ValueError, OSError) as error:
            self._failed_at = time.monotonic()
            logger.warning("Could not fetch %s: %s", self._client.uri, type(error).__name__)
