"""Codes and links as they come out of a chat or a mail."""

import pytest
from django.core import mail as mailbox
from django.test import Client

from ohno_service.base import ids
from players.notifications import kinds
from players.notifications.delivery import unsubscribe
from tests.support.clients import Person
from tests.support.families import adult, child_of, code_for, delete_on_the_page

LINK = "https://ohno.example/join/ABCD2345"
AROUND = [
    "{}.",
    "({})",
    "{}/",
    "«\xa0{}\xa0»",
    "*{}*",
    "{}!!! 🎉",
    "\u200e{}…\n",
    "`{}`",
    "Here you are: {}. Have fun!",
]
ENDS = [".", ")", "/", "/).", "%22", "%E2%80%A6", "%20", ">,"]


@pytest.mark.parametrize("code", ["ABCD2345", "ABCD 2345", "ABCD–2345", LINK, LINK.lower(), "ohno://join/ABCD%202345"])
def test_a_code_or_a_link_is_read_out_of_what_surrounds_it(code):
    assert {ids.read_code(each.format(code), length=8) for each in AROUND} == {"ABCD2345"}


@pytest.mark.parametrize(
    "pasted",
    [
        f"[{LINK}]({LINK})",
        f"{LINK}—see you there",
        f"{LINK},bye",
        f"{LINK}?utm_source=chat",
        f"来玩吧{LINK}。好吗",
        "https://ohno.example/#/join/ABCD2345)",
        "https://mail.example/?url=https%3A%2F%2Fohno.example%2Fjoin%2FABCD2345&data=05",
        "code ABCD2345",
        "ABCD2345, I said ABCD 2345",
        "abcd 2345.",
    ],
)
def test_other_ways_of_passing_a_code_on(pasted):
    assert ids.read_code(pasted, length=8) == "ABCD2345"


@pytest.mark.parametrize("pasted", ["ABCD2345 or WXYZ6789", "ABCD23456", f"{LINK}6", "Let us play together!", "?!", ""])
def test_no_code_is_guessed_from_text_that_has_none_or_two(pasted):
    assert len(ids.read_code(pasted, length=8)) != 8


@pytest.mark.parametrize("around", ["{}.", "Here you are ({}). Have fun!"])
def test_every_kind_of_code_may_be_pasted(api, bob, around):
    mum, paste = adult(api, "Mum"), around.format
    lobby, kit = mum.create_game(seats=3), child_of(mum)

    assert bob.join_game(invite_code=paste(lobby["invite_url"]))["id"] == lobby["id"]
    assert kit.join_game(invite_code=paste(lobby["invite_code"]))["id"] == lobby["id"]
    assert bob.add_friend(friend_code=paste(mum.get_friend_code()["code"]))["player"]["id"] == mum.id
    assert api.pair_device(code=paste(mum.create_pairing_code(child_id=kit.id)["code"]))["player"]["id"] == kit.id
    assert api.pair_device(code=paste(mum.create_my_pairing_code()["code"]))["player"]["id"] == mum.id
    api.start_email_login(email="mum@example.com")
    assert api.confirm_email_login(email="mum@example.com", code=paste(code_for("mum@example.com")))["token"]
    mum.start_email_change(email=(new := "new@example.com"))
    assert mum.confirm_email_change(email=new, code=paste(code_for(new)))["email"] == new
    Client().post("/delete-account", {"email": new})
    assert "been deleted" in delete_on_the_page(Client(), new, paste(code_for(new))).text


def test_a_whole_mail_may_be_pasted(api):
    api.start_email_login(email="ann@example.com")
    code_for("ann@example.com")

    assert api.confirm_email_login(email="ann@example.com", code=mailbox.outbox[-1].body)["token"]


@pytest.mark.parametrize("end", ENDS)
def test_every_link_opens_with_punctuation_after_it(db, client, end):
    ann = Person("rest").guest()

    assert 'href="/#/join/ABCD2345"' in client.get(f"/join/ABCD2345{end}", follow=True).text
    link = unsubscribe.link(ids.parse(ann.id, "player"))
    assert client.get(link + end, follow=True).status_code == 200
    for path in ("/delete-account", *(each.replace("{", "").replace("}", "") for each in kinds.PATHS)):
        assert client.get(f"{path}{end}?as=me", follow=True).redirect_chain == [(f"{path}?as=me", 302)]


def test_a_link_that_is_wrong_in_another_way_is_not_found(db, client):
    for path in ("/join/", "/join/ABCD234.", "/nowhere).", "/inbox/x", "/unsubscribe/x.", "/%2Fother.example/."):
        assert client.get(path).status_code == 404
