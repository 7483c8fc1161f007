"""Moving an account to a new email address, for someone who has lost their mailbox."""
