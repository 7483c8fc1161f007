"""The inbox, and the outbox that turns its entries into pushes and mail."""
