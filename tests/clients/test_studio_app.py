"""An app whose users are signed in by the studio's own server."""

from tests.support.studio import Studio, prepare_review
from tests.support.tables import start


def test_a_guest_becomes_the_studios_user_and_a_purchase_reaches_the_running_app(app, server, ann, bob):
    studio, game = Studio.at(server), start(ann, bob)
    prepare_review(server)
    phone = app(ann).live()
    studio.put("u1", display_name="Anna")

    reply = studio.call("POST", "/players/u1/tokens", {"guest_token": ann.token})
    added = phone.get("ohno.profiles.add(reply, { replacing: guestId })", reply=reply, guestId=ann.id)

    assert added["displayName"] == "Anna"
    phone.until("ohno.home.get().me?.displayName === 'Anna' && ohno.home.get().games[0]?.id === id", id=game["id"])
    phone.live()
    studio.put("u1", display_name="Annie", app_data={"sea_theme": True})
    assert phone.until("ohno.home.get().me.appData.sea_theme && ohno.profiles.current().displayName") == "Annie"
    assert phone.get("ohno.status.get().meta.appConfig") == {"shop": True}
