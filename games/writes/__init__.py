"""The one write path: a change locks its game with `locks`, edits it with `store`, and ends in `changes.conclude`."""
