from pathlib import Path

from lexigrid.jobs import logged
from lexigrid.squares.finder import Finder
from lexigrid.squares.settings import SquaresSettings
from lexigrid.squares.storing import search_shard
from lexigrid.tables import write_table

with logged(snakemake.log[0]):
    given, inputs = snakemake.params.given, snakemake.input
    puzzle = SquaresSettings.parse(given["search"]).puzzle(snakemake.wildcards["size"])
    counts = search_shard(
        Finder.load(puzzle, inputs.vocabulary, inputs.tries),
        Path(inputs.plan),
        int(snakemake.wildcards.shard),
        Path(snakemake.output.grids),
        logs=Path(snakemake.log[0]).parent,
        keep_all=given["keep_all"],
    )
    write_table(counts, snakemake.output.counts)
