"""All that staff can change. Each repair is confirmed, given a reason, made by a service, and logged."""
