"""A second guardian for the fixture `kit`."""

import pytest

from tests.support.families import add_guardian, adult


@pytest.fixture
def dad(api, mum, kit):
    return add_guardian(mum, kit, adult(api, "Dad"))
