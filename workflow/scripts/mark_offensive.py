from lexigrid.jobs import logged
from lexigrid.lexicon.offensive import offensive_words
from lexigrid.tables import read_table, write_table

with logged(snakemake.log[0]):
    words = read_table(snakemake.input.words)["word"]
    write_table(offensive_words(words), snakemake.output.hidden)
