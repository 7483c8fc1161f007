"""The fault drill: play under kills, freezes and cut connections, then check that nothing was lost."""
