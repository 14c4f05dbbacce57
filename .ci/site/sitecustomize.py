"""Tune the garbage collector in every Python that CI starts, as lexigrid does in its own.

A job on Slurm starts Snakemake twice, and collecting is a third of the time of each start.
"""

import atexit
import gc

gc.set_threshold(200_000)
atexit.register(gc.freeze)
