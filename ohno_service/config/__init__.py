"""Reading and checking the settings that come from the environment."""
