from lexigrid.boggle.game.stored import read_edition
from lexigrid.boggle.odds import tasks
from lexigrid.pipeline.jobs import logged
from lexigrid.storage.schemas.odds import EXACT, PATTERNS, PLANTED, PROOFS

with logged(snakemake.log[0]):
    proofs = tasks.prove_ranks(
        EXACT.read(snakemake.input.exact),
        PLANTED.read(snakemake.input.planted),
        read_edition(snakemake.input.edition),
        patterns=next(PATTERNS.read_each(snakemake.input.patterns), None),
        **snakemake.params,
    )
    PROOFS.write(proofs, snakemake.output.proofs)
