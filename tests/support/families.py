"""Signing in by mail and making families, through either API."""

import re
from uuid import uuid4

from django.core import mail as mailbox
from django.utils import timezone

from players.sign_in import mail


def code_for(email):
    """Send any codes that are due, and return the one in the newest mail to this address."""
    while mail.send_due(now=timezone.now()):
        pass
    letter = [each for each in mailbox.outbox if each.to == [email]][-1]
    (code,) = re.findall(r"^[0-9A-Z]{6,12}$", letter.body, re.MULTILINE)
    return code


def sign_in(person, email):
    person.start_email_login(email=email)
    return person.signed_in(person.confirm_email_login(email=email, code=code_for(email)))


def adult(api, name):
    return sign_in(api.guest(name), f"{name.lower()}@example.com")


def adult_at(sandbox, name):
    """Create an adult with a confirmed address, on a real server that runs as a sandbox."""
    guest, email = sandbox.guest(name), f"{uuid4().hex}@example.com"
    guest.start_email_login(email=email)
    guest.confirm_email_login(email=email, **sandbox.get_sandbox_email_code(email=email))
    return guest


def child_of(parent, name="Kit", **more):
    return parent.signed_in(parent.add_child(display_name=name, **more))


def device_of(parent, player):
    return next(each for each in parent.list_devices()["items"] if each["player_id"] == player.id)


def guardian_code(guardian, child, adult):
    return guardian.create_guardian_code(child_id=child.id, email=adult.get_account()["email"])["code"]


def add_guardian(guardian, child, adult):
    adult.accept_guardianship(code=guardian_code(guardian, child, adult))
    return adult


def token_for(guardian, child):
    return guardian.signed_in(guardian.sign_in_child(child_id=child.id))


def delete_on_the_page(client, email, code):
    """Give the deletion page a mailed code, say yes to what it shows, and return the last page."""
    shown = client.post("/delete-account", {"email": email, "code": code}).text
    return client.post("/delete-account", dict(re.findall(r'name="(proof|shown)" value="([^"]*)"', shown)))
