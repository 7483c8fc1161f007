"""The GraphQL API, at /graphql."""

from importlib import import_module
from unittest import mock

# On import, strawberry-graphql-django searches twice for GDAL, and runs the compiler for each name that it may have.
# That would add a second to every start, for map types that we do not use.
with mock.patch("ctypes.util.find_library", return_value=None):
    import_module("strawberry_django")

# The types with fields of their own must exist before any feature asks `mirror` for them.
from ohno_service.api.graphql import types  # noqa: F401
