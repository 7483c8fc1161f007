"""The Oh NO! service: its APIs, dashboard, background work, and the use cases that span players and games."""

__version__ = "2.0.0"
