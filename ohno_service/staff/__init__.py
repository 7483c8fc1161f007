"""Staff's roles and the audit log. They lie below the dashboard, because deletions and the server API use them too."""
