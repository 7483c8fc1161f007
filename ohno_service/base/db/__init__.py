"""Helpers for the database: hand-written SQL, SQL functions and the Postgres connection."""
