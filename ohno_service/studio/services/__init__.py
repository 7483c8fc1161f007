"""The writes and reads behind the server API and the dashboard's page about it."""
