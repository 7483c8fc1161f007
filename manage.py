#!/usr/bin/env python
"""Run the `ohno` command from a checkout."""

from ohno_service.cli import main

if __name__ == "__main__":
    main()
