"""What has happened in a game: recaps, the record of a finished game, and packing old logs."""
