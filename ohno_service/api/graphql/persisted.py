"""Automatic persisted queries: an app sends a document's hash, and the document only when asked."""

from typing import Any

from django.core.cache.backends.locmem import LocMemCache

from ohno_service.base import ids
from ohno_service.base.errors import Malformed, Refusal

MAX_DOCUMENTS = 500

# Each process has its own cache, and evicts the least recently used. A miss only costs an app one more round trip.
_documents = LocMemCache("persisted-queries", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": MAX_DOCUMENTS}})


class NotKnown(Refusal):
    """Raised for a hash whose document is not cached. Apollo's clients look for this exact message."""

    status, code, default = 200, "PERSISTED_QUERY_NOT_FOUND", "PersistedQueryNotFound"


def resolve(query: str | None, extensions: dict[str, Any]) -> str | None:
    persisted = extensions.get("persistedQuery")
    if persisted is None:
        return query
    digest = persisted.get("sha256Hash") if isinstance(persisted, dict) else None
    if not (isinstance(digest, str) and len(digest) == 64 and digest.isascii() and digest.isalnum()):
        raise Malformed("persistedQuery needs a sha256Hash of 64 hex digits.")
    if query is None:
        known: str | None = _documents.get(digest.lower())
        if known is None:
            raise NotKnown()
        return known
    if ids.digest(query) != digest.lower():
        raise Malformed("sha256Hash is not the hash of the query.")
    _documents.set(digest.lower(), query)
    return query
