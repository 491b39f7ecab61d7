import atexit
import os
import shutil
import tempfile

# Set before the real settings load, so that no test can touch the user's own workspace.
os.environ["ONTOLOGY_BUILDER_HOME"] = tempfile.mkdtemp(prefix="ontology-builder-tests-")
atexit.register(shutil.rmtree, os.environ["ONTOLOGY_BUILDER_HOME"], ignore_errors=True)

from ontology_builder.settings import *  # noqa: E402, F403
from ontology_builder.settings import DATABASES, HOME  # noqa: E402

if "sqlite" in str(DATABASES["default"]["ENGINE"]):
    # A file, not memory: threads and locks then behave as they do for users.
    DATABASES["default"]["TEST"] = {"NAME": HOME / "test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
PROCESSES = 1  # extraction stays in the test's process, which loads the models once
REDIS_URL = ""
