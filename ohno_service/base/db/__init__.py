"""Helpers for the database: hand-written SQL, the Postgres connection and migration operations."""
