"""One sender per channel. Each makes one try and touches no table: retries belong to the outbox."""
