"""Importing each feature's models, because Django looks for an app's tables in this module."""

import players.accounts.models
import players.families.models
import players.groups.models
import players.sign_in.models
import players.social.models  # noqa: F401
