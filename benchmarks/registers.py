"""The class lists that cost most to read, and some that are past its limits."""

from string import ascii_lowercase

from players.groups.register.table import MAX_COLUMNS, MAX_LINES

_ENDINGS = [one + other for one in ascii_lowercase for other in ascii_lowercase]

REGISTERS = [
    "".join(f"{'a' * 38}{ending}\n" * 2 for ending in _ENDINGS[: MAX_LINES // 2]),
    f"{'1' * 4000}\n" * 15,
    f"{'a b ' * 15}\n" * MAX_LINES,
    f"{'a,' * 30}\n" * MAX_LINES,
    f"{'a,' * (MAX_COLUMNS - 1)}\n" * 150,
]
TOO_LONG = {"A class list of 15,000 lines": "Al\n" * 15_000, "A class list of 30,000 columns": "a," * 30_000}
