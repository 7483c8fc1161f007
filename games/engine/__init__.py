"""The rules of Oh NO! as pure functions over frozen values. Standard library only."""
