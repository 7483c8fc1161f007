"""What a studio's own server uses: its keys, its API, and the events that it pulls or is sent."""
