"""Tools for background work: sweeps, follow-ups, the outbox and wake-ups."""
