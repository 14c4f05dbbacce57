from lexigrid.boggle.dice import Edition
from lexigrid.boggle.ranking import combine_odds, describe
from lexigrid.jobs import logged
from lexigrid.tables import read_table, write_table

with logged(snakemake.log[0]):
    given = snakemake.params.given
    edition, tolerance = Edition(**given["edition"]), given["tolerance"]
    tables = {name: read_table(path) for name, path in snakemake.input.items()}
    odds = combine_odds(**tables, edition=edition, tolerance=tolerance)
    write_table(odds, snakemake.output.odds)
    write_table(
        describe(edition, odds, given["boards"], given["alpha"], tolerance),
        snakemake.output.edition,
    )
