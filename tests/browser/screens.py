"""A tour of every screen and sheet of the web app, which reads no words and so works in any language."""

from datetime import UTC, datetime
from random import Random

from playwright.sync_api import expect

from tests.browser.phones import profile_of
from tests.support.families import add_guardian, adult_at
from tests.support.groups import group_of, move_once, pupils_of, read, running_game, season_of
from tests.support.people import befriend, consent
from tests.support.services import wait_for
from tests.support.tables import USUAL, ask, deck, play, play_turn, start

# By the number of seats, a deal that goes as `late_game` says.
SEEDS = {2: 1, 3: 1, 4: 1, 5: 4}
SMALL = {"width": 320, "height": 568}
CONTROLS = "button:enabled, a[href]:not(p > a), summary, label:has(> input:is([type=radio], [type=checkbox]))"
IN_FRONT = "(document.querySelector('dialog[open]:not(:has(dialog[open]))') ?? document.body)"
TOO_SMALL = f"""[...{IN_FRONT}.querySelectorAll("{CONTROLS}")]
    .filter((each) => each.offsetParent && Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map((each) => `${{each.className}} ${{each.textContent}}: ${{each.offsetWidth}} by ${{each.offsetHeight}}`)"""


def late_game(api, seats, ann=None):
    """The others follow their hints and lay sets, while the first player is left with many kinds."""
    ann = ann or api.guest("Ann")
    others = [api.guest(name) for name in ("Grandmother", "Bob", "Cat", "Dad")[: seats - 1]]
    random, cards = Random(SEEDS[seats]), deck()
    random.shuffle(cards)
    game = start(ann, *others, deck=cards)
    while (view := play_turn(ann, game, random))["pile_count"] > {2: 22, 3: 22, 4: 18, 5: 12}[seats]:
        for other in others:
            while other.get_game(game)["my_turn"]:
                play(other, game, other.get_hint(game)["move"])
    assert view["status"] == "ACTIVE" and any(seat["sets"] for seat in view["seats"][1:])
    return ann, game


def _group_stops(api, mum):
    """Mum has a league whose season is over, and a class whose season is running."""
    long, gran = api.guest("W" * 40), api.guest("Grandmother")
    league, school = group_of(mum, long, gran, name="W" * 40), group_of(mum, name="Year two")
    over = season_of(mum, league, long, gran, rounds=1)
    move_once(long, gran)
    gran.resign(running_game(gran))
    wait_for(lambda: read(mum, over)["status"] == "FINISHED", what="the podium")
    api.guest("Maximiliane").join_group(code=league["join_code"])
    running = season_of(mum, school, *pupils_of(mum, school, "W" * 40, "Maximiliane"), round_seconds=900)
    return [
        ("groups", "#/groups", ".tile"),
        ("a group's link", f"#/join-group/{league['join_code']}", ".person"),
        ("a league", f"#/groups/{league['id']}", ".steps"),
        ("a new season", ["main > button.quiet"], "dialog .choice"),
        ("members", f"#/groups/{school['id']}/members", ".qr"),
        ("a pupil", [".person button"], "dialog form"),
        ("adding pupils", f"#/groups/{school['id']}/pupils", "textarea"),
        ("login cards", f"#/groups/{school['id']}/cards", ".login-card"),
        ("a season", f"#/seasons/{running['id']}", ".standing"),
        ("every table", f"#/seasons/{running['id']}/tables", ".bar .warning"),
        ("a card", "#/card", "form"),
        ("stickers", "#/stickers", ".sticker"),
    ]


def _stops(api, mum, kit):
    """Give Mum something on each screen. A stop is a name, an address or what to tap, and what is then shown."""
    bob, gran, asker = api.guest("W" * 40), api.guest("Grandmother"), api.guest("Maximiliane")
    befriend(mum, gran)
    for each in (mum, kit):
        asker.add_friend(friend_code=each.get_friend_code()["code"])
    kit.add_friend(player_id=asker.id)
    lobby, invited = mum.create_game(seats=4, bots=["EASY"]), gran.create_game(seats=2, invite=[mum.id])
    (invitation,) = mum.list_invitations()["items"]
    hands = "fox fox fox fox bear bear owl", "lion lion lion lion bear owl owl"
    tied = start(mum, bob, deck=deck(*hands), tie_break_deck=deck("zebra", "oh_no"))
    for card in ("bear", "owl"):
        play(mum, tied, ask(1, card))
    running, tablet = start(bob, mum, deck=USUAL), start(mum, kit, deck=USUAL)
    crowded, lesson = late_game(api, 5, mum)[1], start(mum, gran, deck=USUAL)
    play(bob, running, ask(1, "fox"))
    play(bob, running, ask(1, "bear"))
    bob.react(running, emote="WELL_PLAYED")
    watched = start(kit, gran, *(api.guest(name) for name in ("Bob", "Cat", "Dad")))
    play_turn(kit, watched)
    over = gran.resign(start(kit, gran))
    dad = add_guardian(mum, kit, adult_at(api, "Grandfather"))
    consent(dad, kit, "PUBLIC_LISTS", False)
    mum.update_me(friends_may_watch=True), bob.update_me(friends_may_watch=True)
    befriend(gran, bob)
    gran.cheer(running, emote="LOVE")
    for each in (tied, crowded):
        mum.mark_seen(each)
    kept = {
        f"profile.{mum.id}.values": {"tables": {tablet["id"]: 0}, "guided": {"gameId": lesson["id"], "taught": []}},
        f"profile.{kit.id}.values": {"tables": {tablet["id"]: 1}},
    }
    close = "dialog .bar button"
    return kept, lobby, [
        ("home", "#/", ".game-row"),
        ("inbox", "#/inbox", ".entry"),
        ("invitation", f"#/invitations/{invitation['id']}", ".podium"),
        ("new game", "#/new", ".choice:first-child label:nth-child(3)"),
        ("bots", [".choice:first-child label:nth-child(2)"], ".choice:nth-child(3) .sign"),
        ("anyone", [".choice:first-child label:nth-child(3)"], ".switch"),
        ("join", "#/join", "form"),
        ("lobby", f"#/games/{lobby['id']}", ".panel:nth-of-type(3) .person"),
        ("are you sure", ["main > .warning"], "dialog"),
        ("no seat", f"#/games/{start(gran, bob)['id']}", ".problem"),
        ("result", f"#/games/{tied['id']}", ".draws"),
        ("replay", f"#/games/{tied['id']}/replay", ".open-hand"),
        ("replay of a move", [".row .round:last-child", "summary"], ".stage .part"),
        ("friends", "#/friends", "form"),
        ("children", "#/family", ".person"),
        ("child", f"#/family/{kit.id}", "form"),
        ("what will go", ["main > .warning"], ".consequences"),
        ("devices", "#/devices", ".person"),
        ("a watcher's recap", f"#/watch/{watched['id']}", ".moves"),
        ("watching", [close], ".cheering"),
        ("a watched ending", f"#/watch/{over['id']}", ".scores"),
        ("sign-in", "#/sign-in", "form"),
        ("pairing", "#/pair", "form"),
        ("profiles", "#/profiles", ".tile"),
        ("for someone else", f"#/inbox?as={gran.id}", ".primary"),
        ("settings", "#/settings", ".switch"),
        ("how to play", "#/how-to-play", ".card"),
        ("together", "#/together", ".emotes"),
        ("together, filled in", [".emotes button:first-child", ".emotes button:last-child"], "input.grow"),
        ("curtain", f"#/games/{tablet['id']}", ".beckoning"),
        ("lesson", f"#/games/{lesson['id']}", ".lesson"),
        ("five seats", f"#/games/{crowded['id']}", ".stage .part"),
        ("a plan", [".offer"], ".plan"),
        ("a player's sets", [".seat:has(.set)"], ".opened"),
        ("planning", [close, ".tools .tool:nth-child(2)", ".held"], ".seat.target"),
        ("recap", f"#/games/{running['id']}", ".moves"),
        ("film", [".last .round"], ".film, .moves"),
        ("table", [close, ".held"], ".seat.target"),
        ("menu", [".bar > button:last-child"], "dialog .switch"),
        ("report", ["dialog .person button"], "dialog .wrapped"),
        ("reactions", [close, ".tools .tool:nth-child(3)"], ".emotes"),
        ("moves", [close, ".tools .tool:nth-child(4)"], ".moves"),
        ("invited", f"#/games/{invited['id']}", ".podium"),
        *_group_stops(api, mum),
        ("a child's home", f"#/?as={kit.id}", ".starts"),
        ("grown-ups only", f"#/inbox?as={mum.id}", "form"),
    ]  # fmt: skip


def tour(phone, api, mum, kit, **options):
    """Open each in turn, and yield its name and the phone."""
    kept, lobby, stops = _stops(api, mum, kit)
    newcomer = phone(service_workers="block", **options)
    expect(newcomer.page.locator(".welcome")).to_be_visible()
    yield "welcome", newcomer
    for path in (f"/join/{lobby['invite_code']}", "/delete-account"):
        newcomer.page.goto(path)
        yield path.split("/")[1], newcomer

    guest = phone(api.guest("Ann"), service_workers="block", **options).visit("sign-in")
    expect(guest.page.locator(".person")).to_be_visible()
    yield "is this you", guest
    young = phone(api.guest("Ann", birth_year=datetime.now(UTC).year), service_workers="block", **options).visit(
        "sign-in"
    )
    expect(young.page.locator("form")).to_be_visible()
    yield "too young", young

    stranger = profile_of(api.guest("Ann"))
    stranger["all"][0]["token"] = "ohno_given_by_another_service"
    unknown = phone(kept={"profiles": stranger}, service_workers="block", **options).visit("wrong-service")
    expect(unknown.page.locator("a.banner")).to_be_visible()
    expect(unknown.page.locator("main .warning")).to_be_visible()
    yield "wrong service", unknown

    mine = phone(mum, beside=[kit], kept=kept, service_workers="block", **options)
    for name, way, shown in stops:
        if isinstance(way, list):
            for each in way:
                mine.page.locator(each).first.dispatch_event("click")
        elif way != "#/":
            mine.page.evaluate("(to) => (document.querySelector('main').dataset.left = location.hash = to)", way)
        expect(mine.page.locator("main:not([data-left])").locator(shown).first, name).to_be_visible()
        yield name, mine
