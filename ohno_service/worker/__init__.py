"""Background work: one schedule, run by Celery or, without Redis, by threads."""
