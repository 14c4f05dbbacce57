"""Snakemake finds a logger plugin by its package's name. This one is `--logger lexigrid`."""

from lexigrid.pipeline.display import LogHandler

__all__ = ["LogHandler"]
