"""The format of dates and times. Every time is shown in UTC, and says so."""

DATETIME_FORMAT = "j M Y, H:i e"
