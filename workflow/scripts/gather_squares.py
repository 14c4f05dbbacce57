from pathlib import Path

from lexigrid.jobs import logged
from lexigrid.squares.gathering import publish_grids, summarise
from lexigrid.squares.settings import SquaresSettings
from lexigrid.tables import read_row, read_table, read_tables, write_table

with logged(snakemake.log[0]):
    given, inputs = snakemake.params.given, snakemake.input
    puzzle = SquaresSettings.parse(given["search"]).puzzle(snakemake.wildcards["size"])
    vocabulary, alphabet = read_table(inputs.vocabulary)["word"], read_row(inputs.about)["alphabet"]
    summary = summarise(puzzle, vocabulary, alphabet, read_tables(inputs.counts))
    shards = [Path(shard) for shard in inputs.grids]
    publish_grids(shards, Path(snakemake.output.grids), keep_all=given["keep_all"])
    write_table(summary, snakemake.output.summary)
