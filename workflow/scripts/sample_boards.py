from lexigrid.pipeline.jobs import job

with job(snakemake, __file__):
    from lexigrid.boggle.game.stored import read_edition
    from lexigrid.boggle.odds.samples import sample_boards
    from lexigrid.lexicon.trie import Trie
    from lexigrid.storage.schemas.boards import SHARD_COUNTS, SHARD_TALLIES, TRIE
    from lexigrid.storage.schemas.lexicon import WORDS
    from lexigrid.storage.tables import blaming

    inputs, wildcards = snakemake.input, snakemake.wildcards
    words, edition = WORDS.read(inputs.words, ["word", "length"]), read_edition(inputs.edition)
    with blaming(inputs.trie):
        trie = Trie.from_table(TRIE.read(inputs.trie), len(words))
    numbers = range(int(wildcards.start), int(wildcards.stop))
    sample = sample_boards(trie, words, edition, snakemake.params.seed, numbers)
    SHARD_COUNTS.write(sample.counts, snakemake.output.counts)
    SHARD_TALLIES.write(sample.tallies, snakemake.output.tallies)
