"""Reading the headers in which a client lists what it accepts, each entry with a weight (RFC 9110, section 12)."""

from django.utils.translation.trans_real import parse_accept_lang_header

MAX_LENGTH = 500


def weights(header: str) -> dict[str, float]:
    """Return each entry of a header, in lower case, with its weight. The heaviest come first.

    Django's parser drops a whole header for one bad entry, so it is given one entry at a time.
    """
    found = [pair for entry in header[:MAX_LENGTH].split(",") for pair in parse_accept_lang_header(entry.strip())]
    return dict(sorted(found, key=lambda pair: -pair[1]))
