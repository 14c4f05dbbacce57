from lexigrid.boggle.game.stored import read_edition
from lexigrid.boggle.odds import tasks
from lexigrid.pipeline.jobs import logged
from lexigrid.storage.schemas.lexicon import WORDS
from lexigrid.storage.schemas.odds import EXACT, PATTERNS

with logged(snakemake.log[0]):
    exact = tasks.count_odds(
        WORDS.read(snakemake.input.words, ["word"])["word"],
        read_edition(snakemake.input.edition),
        next(PATTERNS.read_each(snakemake.input.patterns), None),
    )
    EXACT.write(exact, snakemake.output.exact)
