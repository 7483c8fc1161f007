"""The GraphQL API, at /graphql."""

from importlib import import_module
from unittest import mock

# strawberry-graphql-django looks for GDAL, twice, by running the compiler for each of its names. That is a second of
# every start, for map types that we do not use.
with mock.patch("ctypes.util.find_library", return_value=None):
    import_module("strawberry_django")


# The types with fields of their own must exist before any feature asks `mirror` for them.
from ohno_service.api.graphql import types  # noqa: F401
