"""The dashboard's list of groups, each group's page, and the repairs to a group."""
