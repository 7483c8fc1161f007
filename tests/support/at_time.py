"""`ohno` with its clock started at another time: `python at_time.py 2030-03-04T12:00:00Z serve`."""

import sys
from datetime import datetime

import time_machine

from ohno_service.cli import main

if __name__ == "__main__":
    with time_machine.travel(datetime.fromisoformat(sys.argv.pop(1))):
        main()
