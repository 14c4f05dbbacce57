"""What the process that jobs are copied from imports. Nothing here may start a thread."""

import gc
from importlib import import_module

MODULES = """
    numpy.ma
    snakemake.script
    lexigrid.config
    lexigrid.pipeline.jobs
    lexigrid.lexicon.tasks
    lexigrid.boggle.tasks
    lexigrid.boggle.odds.planted
    lexigrid.boggle.odds.samples
    lexigrid.boggle.odds.proofs
    lexigrid.boggle.design.best_board
    lexigrid.boggle.study.companions
    lexigrid.boggle.study.families
    lexigrid.puzzles.tasks
    lexigrid.report.tasks
    lexigrid.squares.tasks
    lexigrid.squares.shards.methods
    lexigrid.squares.shards.shard
"""

gc.disable()
for module in MODULES.split():
    import_module(module)
gc.freeze()  # The collector would otherwise touch, and so copy, all of this in every job.
gc.enable()
