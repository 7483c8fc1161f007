"""Small tools that every layer may use. Imports no other part of the service."""
