from lexigrid.boggle.dice import find_edition
from lexigrid.boggle.sampling import sample_boards
from lexigrid.jobs import logged
from lexigrid.lexicon.trie import Trie
from lexigrid.tables import blaming, read_table, write_table

with logged(snakemake.log[0]):
    wildcards = snakemake.wildcards
    words = read_table(snakemake.input.words)
    with blaming(snakemake.input.trie):
        trie = Trie.from_table(read_table(snakemake.input.trie), len(words))
    numbers = range(int(wildcards.start), int(wildcards.stop))
    edition, seed = find_edition(wildcards.dice), snakemake.params.given["seed"]
    sample = sample_boards(trie, words, edition, seed, numbers)
    write_table(sample.counts, snakemake.output.counts)
    write_table(sample.tallies, snakemake.output.tallies)
