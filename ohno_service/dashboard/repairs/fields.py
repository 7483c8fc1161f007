"""The form field for a link that players will be given."""

from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.core.validators import URLValidator

from ohno_service.base.errors import InvalidInput
from players.sign_in import codes


class Link(forms.URLField):
    """A web address, or with `may_be_mail` also an email address, which becomes a `mailto:` link.

    It uses a text box, because a browser's own check would insist on https://.
    """

    widget = forms.TextInput

    def __init__(self, label: str, *, may_be_mail: bool = False, **more: Any) -> None:
        super().__init__(label=label, required=False, assume_scheme="https", max_length=500, **more)
        self.may_be_mail = may_be_mail

    def clean(self, value: Any) -> str:
        typed = (value or "").strip()
        address = typed[len("mailto:") :] if typed.lower().startswith("mailto:") else typed
        if self.may_be_mail and "@" in address and "/" not in address:
            try:
                return f"mailto:{codes.read_email(address)}"
            except InvalidInput:
                raise forms.ValidationError("Enter a web address, or one email address.") from None
        link: str = super().clean(value)
        if link:
            URLValidator(["http", "https"])(link)
        if "@" in urlsplit(link).netloc:  # A browser would take what stands before it for a username.
            raise forms.ValidationError("Enter a web address. This looks like an email address.")
        return link
