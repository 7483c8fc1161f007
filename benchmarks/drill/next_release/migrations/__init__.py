"""The migrations of `games`, and one more."""

from games import migrations

__path__ += migrations.__path__
