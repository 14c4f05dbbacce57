from lexigrid.boggle.game.stored import read_edition
from lexigrid.boggle.odds import tasks
from lexigrid.pipeline.jobs import logged
from lexigrid.storage.schemas.boards import SAMPLED
from lexigrid.storage.schemas.odds import EDITION, EXACT, ODDS, PLANTED, PROOFS

with logged(snakemake.log[0]):
    ranking = tasks.rank_words(
        SAMPLED.read(snakemake.input.sampled),
        EXACT.read(snakemake.input.exact),
        PLANTED.read(snakemake.input.planted),
        PROOFS.read(snakemake.input.proofs),
        read_edition(snakemake.input.edition),
        **snakemake.params,
    )
    ODDS.write(ranking.odds, snakemake.output.odds)
    EDITION.write(ranking.edition, snakemake.output.edition)
