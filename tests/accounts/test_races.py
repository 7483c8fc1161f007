"""Sign-in codes and guesses that arrive at the same instant."""

from functools import partial

import pytest

from players.accounts.models import Account, Device
from players.sign_in import codes
from players.sign_in.models import EmailCode
from tests.support.families import code_for
from tests.support.races import at_once, committed_api  # noqa: F401

pytestmark = pytest.mark.both_databases

EMAIL = "mum@example.com"


def test_a_code_sent_many_times_at_once_signs_in_once(api):
    api.start_email_login(email=EMAIL)

    replies = at_once(*[partial(api.confirm_email_login, email=EMAIL, code=code_for(EMAIL))] * 4)

    assert (replies.count("INVALID_INPUT"), Account.objects.count(), Device.objects.count()) == (3, 1, 1)


def test_guesses_sent_at_once_do_not_pass_the_limit(api):
    api.start_email_login(email=EMAIL)

    at_once(*[partial(api.confirm_email_login, email=EMAIL, code="1")] * 8)

    assert EmailCode.objects.get().tries == codes.MAX_TRIES
