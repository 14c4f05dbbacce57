from lexigrid.pipeline.jobs import job

with job(snakemake, __file__):
    from lexigrid.lexicon.settings import LexiconSettings
    from lexigrid.lexicon.tasks import open_all
    from lexigrid.squares.settings import SquaresSettings
    from lexigrid.squares.tasks import near_misses
    from lexigrid.storage.schemas.squares import NEAR_MISSES

    lists = open_all(LexiconSettings.within(snakemake.config))
    table = near_misses(
        lists.pop(snakemake.wildcards.dictionary),
        SquaresSettings.parse(snakemake.params.search),
        snakemake.wildcards["size"],
        snakemake.params.how_many,
        compared=list(lists.values()),
        threads=snakemake.threads,
        watch=True,
    )
    NEAR_MISSES.write(table, snakemake.output.near_misses)
