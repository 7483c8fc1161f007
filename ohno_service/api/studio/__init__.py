"""The API that a studio's own server calls. It has REST routes only."""
