"""Staff's roles and the audit log. They are outside the dashboard, because deletions and the server API use them."""
