"""Each test that takes `release` runs once for every pinned release."""

import pytest

from tests.upgrade.releases import RELEASES


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param
