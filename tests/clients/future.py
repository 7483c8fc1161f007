"""A reply as a later server might give it."""

PICTURE = "AXOLOTL"
PLAYED_BY = "ORACLE"


def from_the_future(reply):
    """Every action starts with a new kind of event, two enums have a new value, and every object has a new field."""
    if "data" in reply:
        return {**reply, "data": _grown(reply["data"])}
    return reply if "errors" in reply else _grown(reply)


def _grown(value):
    if isinstance(value, list):
        return [_grown(each) for each in value]
    if not isinstance(value, dict):
        return value
    grown = {"aura": {"colours": ["TEAL"]}} | {name: _grown(each) for name, each in value.items()}
    if "events" in grown:
        grown["events"].insert(0, {"__typename": "Sparkled", "kind": "SPARKLED", "seat": 0, "glitter": [1.5]})
    if "picture" in grown:
        grown["picture"] = PICTURE
    if grown.get("by") == "BOT":
        grown["by"] = PLAYED_BY
    return grown
