from lexigrid.jobs import logged
from lexigrid.squares.finder import Finder
from lexigrid.squares.settings import SquaresSettings
from lexigrid.squares.shards import plan_shards
from lexigrid.tables import write_table

with logged(snakemake.log[0]):
    given = snakemake.params.given
    puzzle = SquaresSettings.parse(given["search"]).puzzle(snakemake.wildcards["size"])
    finder = Finder.load(puzzle, snakemake.input.vocabulary, snakemake.input.tries)
    write_table(plan_shards(finder, given["seconds"]), snakemake.output.plan)
