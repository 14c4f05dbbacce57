from lexigrid.jobs import logged
from lexigrid.lexicon.frequencies import weigh_words
from lexigrid.tables import read_table, write_table

with logged(snakemake.log[0]):
    words = read_table(snakemake.input.words)["word"]
    write_table(weigh_words(words), snakemake.output.frequencies)
