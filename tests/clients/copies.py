"""Comparing an app's copy with the truth."""

import time

FRESH = """const randomBytes = (count) => new Uint8Array(count);
    const fresh = await library.createClient({ url, randomBytes });
    await fresh.profiles.add({ token, player: { id } });
    await fresh.refresh();
    const home = fresh.home.get();
    await fresh.close();
    return home"""


def differences(phone, person, url, tries=30):
    """Return the parts of an app's copy that differ from what a new device reads, or from what REST lists.

    An open table marks itself seen a little later, and that can fall between the reads, so they are tried again.
    """
    while (found := _differences(phone, person, url)) and (tries := tries - 1):
        time.sleep(1)
    return found


def _differences(phone, person, url):
    held, read = phone.home, phone.do(FRESH, url=url, token=person.token, id=person.id)
    home, inbox = person.get_home(), person.list_notifications(limit=100)["items"]
    tables = phone.get("Object.values(tables).map(({ get }) => get().game).filter(Boolean)")
    pairs = {
        **{part: (held[part], read[part]) for part in read if part != "me"},
        "revisions": (_each(held["games"], "revision"), _each(home["games"], "revision")),
        "counts": ((held["badge"], held["unreadNotifications"]), (home["badge"], home["unread_notifications"])),
        "entries": (_each(held["inbox"], "read"), _each(inbox, "read")),
        "tables": (_each(tables, "revision"), _each(map(person.get_game, tables), "revision")),
    }
    return [part for part, (ours, theirs) in pairs.items() if ours != theirs]


def _each(rows, field):
    return [(row["id"], row[field]) for row in rows]
