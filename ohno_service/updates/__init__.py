"""The update feed, which tells each player's apps what has changed.

`models` and `change_records` lie below `players` and `games`, so that any write can record a change. The other modules
read the feed, and lie above them.
"""
