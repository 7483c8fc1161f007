"""Background work: one schedule of Celery tasks, and the ways to run it."""
