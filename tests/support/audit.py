"""What a seat's inbox must hold, worked out from the log alone."""

KINDS = ["GAME_STARTED", "YOUR_TURN", "TURN_MISSED", "GAME_OVER"]


def told(log, seat):
    """Work out what a seat's inbox must hold, from the actions of a dealt game given as dicts.

    A seat that uses plans may be told of fewer turns than this.
    """
    kinds, playing, missed = [], True, False
    for action in log:
        if action["by"] == "TIMEOUT" and action["seat"] == seat and not missed:
            kinds.append("TURN_MISSED")
            missed = True
        for event in action["events"]:
            if event["kind"] == "DEALT":
                kinds.append("GAME_STARTED")
            elif event["kind"] in ("FINISHED", "CANCELLED"):
                kinds.append("GAME_OVER")
            elif event["kind"] == "SEAT_CHANGED" and event["seat"] == seat:
                playing = event["status"] == "PLAYING"
            elif event["kind"] == "TURN_STARTED" and event["seat"] == seat:
                kinds += ["YOUR_TURN"] * playing
                missed = False
    return kinds
