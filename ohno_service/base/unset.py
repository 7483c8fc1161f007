"""The `UNSET` marker, which tells "leave it as it is" apart from "set it to null"."""

from enum import Enum
from typing import Final


class Unset(Enum):
    UNSET = "UNSET"


UNSET: Final = Unset.UNSET
