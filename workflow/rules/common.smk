# Paths and helpers that every stage uses.

import re
from collections import defaultdict
from functools import cache, partial
from pathlib import Path

from lexigrid.pipeline import startup
from lexigrid.storage.files import user_path
from lexigrid.storage.provenance import Live, UserFiles

PROCESSED = "data/processed/{dictionary}/"
LOGS = "logs/{dictionary}/"
PAGES = "reports/{dictionary}/"
SETTINGS, SOURCES, MAIN = LAUNCH.settings, LAUNCH.sources, LAUNCH.main

# Each rule names its inputs through this, so that it runs when its record says so and only then.
needs = LAUNCH.stages.needs

# Each stage adds its last files to "dictionary", "boggle", "squares" or "reports".
TARGETS = defaultdict(list)


wildcard_constraints:
    dictionary="|".join(map(re.escape, SOURCES)),


def user_files(paths):
    """A param for files of the user's that a job reads: a change of their content reruns it."""
    return UserFiles(tuple(user_path(path) for path in paths if path))
