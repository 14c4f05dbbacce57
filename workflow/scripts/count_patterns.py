from lexigrid.boggle.patterns import pattern_tables
from lexigrid.jobs import logged
from lexigrid.tables import write_table

with logged(snakemake.log[0]):
    rows, columns = int(snakemake.wildcards.rows), int(snakemake.wildcards.columns)
    write_table(pattern_tables(rows, columns), snakemake.output.patterns)
