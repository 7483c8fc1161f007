"""The difference between "leave it as it is" and "set it to null"."""

from enum import Enum
from typing import Final


class Unset(Enum):
    UNSET = "UNSET"


UNSET: Final = Unset.UNSET
