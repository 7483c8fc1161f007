"""The changes that staff can make. Each repair is confirmed, given a reason, made by a service, and logged."""
