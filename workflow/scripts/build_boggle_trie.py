from lexigrid.pipeline.jobs import job

with job(snakemake, __file__):
    from lexigrid.boggle.design.named_editions import prepare_edition
    from lexigrid.boggle.game.stored import rules_table
    from lexigrid.lexicon.letters import Letters
    from lexigrid.storage.schemas.boards import DESIGNED_DICE, RULES, TRIE
    from lexigrid.storage.schemas.lexicon import ABOUT, WORDS

    inputs = snakemake.input
    words = WORDS.read(inputs.words, ["word"])["word"]
    letters = Letters.of(ABOUT.read_row(inputs.about))
    designed = next(DESIGNED_DICE.read_each(inputs.designed), None)
    edition, trie = prepare_edition(snakemake.params.recipe, words, letters, designed)
    RULES.write(rules_table(edition), snakemake.output.edition)
    TRIE.write(trie.to_table(), snakemake.output.trie)
