"""What the process that `forked.py` copies does beforehand. None of it depends on a project."""

import snakemake.cli  # First, as in the command: Snakemake's modules import each other.

# isort: split
import pyarrow.compute  # noqa: F401
import pytest  # noqa: F401
import smart_open  # noqa: F401

import lexigrid.cli
import lexigrid.pipeline.display
import lexigrid.pipeline.launch
import lexigrid.pipeline.startup
import lexigrid.puzzles.pdf.batch
import lexigrid.report.site

snakemake.cli.get_argument_parser()  # It looks for plugins.
_templates = lexigrid.report.site._environment()
for _name in _templates.list_templates():
    _templates.get_template(_name)

import lexigrid.pipeline.preload  # noqa: E402
