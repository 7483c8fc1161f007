"""The dashboard's models: staff's authenticator apps, and the roles and audit log of `ohno_service.staff`."""

from django_otp.plugins.otp_totp.models import TOTPDevice

import ohno_service.staff.models  # noqa: F401 - its tables belong to this app.
from ohno_service.base import encryption


class Authenticator(TOTPDevice):  # type: ignore[misc]
    """django-otp's device, with its key encrypted. One that was made as a plain TOTPDevice works too."""

    class Meta:
        proxy = True

    @property
    def bin_key(self) -> bytes:
        return encryption.decrypt(self.key) if self.key.startswith(encryption.MARK) else bytes.fromhex(self.key)
