from lexigrid.boggle.dice import Edition
from lexigrid.boggle.families import family_odds
from lexigrid.jobs import logged
from lexigrid.tables import read_table, write_table

with logged(snakemake.log[0]):
    given = snakemake.params.given
    odds, edition = read_table(snakemake.input.odds), Edition(**given["edition"])
    families = family_odds(odds, edition, given["seed"], given["boards"], snakemake.threads)
    write_table(families, snakemake.output.families)
