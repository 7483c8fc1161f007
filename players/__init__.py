"""Players and all that concerns them apart from games: accounts, families, friends, groups and notifications."""
