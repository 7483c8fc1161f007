"""What 1.0.0 stored in the clear is sealed by the migration, and still works."""

from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection
from django_otp.oath import totp
from django_otp.plugins.otp_static.models import StaticDevice
from django_otp.plugins.otp_totp.models import TOTPDevice

from ohno_service.base import encryption
from ohno_service.dashboard import second_factor, team
from ohno_service.staff.models import Role
from players.sign_in.models import AppleGrant
from tests.support.traces import tables_holding

KEY = b"12345678901234567890"


def test_released_second_factors_and_apple_grants_are_sealed(db):
    ada = team.add("ada", "a long enough password", Role.ADMIN)
    TOTPDevice.objects.create(user=ada, key=KEY.hex())
    StaticDevice.objects.create(user=ada).token_set.create(token="ABCD2345EFGH")
    AppleGrant.objects.bulk_create(
        [AppleGrant(refresh_token="r.apple.token"), AppleGrant(authorization_code="c.apple")]
    )

    for name in (
        "ohno_service.dashboard.migrations.0003_seal_second_factors",
        "players.migrations.0006_seal_apple_grants",
    ):
        import_module(name).seal(apps, SimpleNamespace(connection=connection))

    assert [tables_holding(each) for each in (KEY.hex(), "ABCD2345EFGH", "r.apple.token", "c.apple")] == [[]] * 4
    assert second_factor.verify(ada, f"{totp(KEY):06}")
    assert second_factor.verify(ada, "abcd-2345-efgh")
    grants = AppleGrant.objects.values_list("refresh_token", "authorization_code")
    assert {tuple(map(encryption.decrypt, each)) for each in grants} == {(b"r.apple.token", b""), (b"", b"c.apple")}
