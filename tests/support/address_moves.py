"""Letting the wait of an address move pass, and reading its mails."""

import re
from datetime import timedelta

from django.core import mail as mailbox

from ohno_service.flows.address_moves import mail, waiting
from players.sign_in.models import AddressMove


def work(clock):
    while waiting.check_due(now=clock.now) + mail.send_due(now=clock.now):
        pass


def wait(clock, **by):
    """Move the time forward as if the service were up."""
    work(clock)
    clock.jump(**by)
    AddressMove.objects.update(checked_at=clock.now - timedelta(minutes=1))
    work(clock)


def mails_to(email):
    return [each for each in mailbox.outbox if each.to == [email] and "move" in each.subject]


def link_in(letter):
    return re.search(r"http\S+", letter.body)[0]
