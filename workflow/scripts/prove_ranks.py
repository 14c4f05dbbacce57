from lexigrid.pipeline.jobs import job

with job(snakemake, __file__):
    from lexigrid.boggle.game.stored import read_edition
    from lexigrid.boggle.odds.proofs import prove_ranks
    from lexigrid.storage.schemas.odds import EXACT, PATTERNS, PLANTED, PROOFS

    proofs = prove_ranks(
        EXACT.read(snakemake.input.exact),
        PLANTED.read(snakemake.input.planted),
        read_edition(snakemake.input.edition),
        patterns=next(PATTERNS.read_each(snakemake.input.patterns), None),
        **snakemake.params,
    )
    PROOFS.write(proofs, snakemake.output.proofs)
