from lexigrid.boggle.game.stored import read_edition
from lexigrid.boggle.odds import tasks
from lexigrid.pipeline.jobs import logged
from lexigrid.storage.schemas.lexicon import WORDS
from lexigrid.storage.schemas.odds import EXACT, PLANTED

with logged(snakemake.log[0]):
    planted = tasks.plant_words(
        WORDS.read(snakemake.input.words, ["word"])["word"],
        EXACT.read(snakemake.input.exact),
        read_edition(snakemake.input.edition),
        cores=snakemake.threads,
        **snakemake.params,
    )
    PLANTED.write(planted, snakemake.output.planted)
