"""The real settings, with a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["OHNO_DATA_DIR"] = _folder = tempfile.mkdtemp(prefix="ohno-test-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

from ohno_service.settings import *  # noqa: E402, F403
from ohno_service.settings import DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, not memory, so that threads meet the same locking as in service.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# Each test client builds its own middleware, and WhiteNoise would otherwise read every static file each time.
WHITENOISE_AUTOREFRESH = True
