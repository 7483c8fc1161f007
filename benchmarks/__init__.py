"""Benchmarks and the fault drill. Not part of the installed service."""
