"""How many threads to start."""

import os


def threads(cores: int | None) -> int:
    """`cores`, or one for every core that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return cores or len(os.sched_getaffinity(0))
    return cores or os.cpu_count() or 1
