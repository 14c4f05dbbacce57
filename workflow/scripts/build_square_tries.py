from pathlib import Path

from lexigrid.pipeline.jobs import job

with job(snakemake, __file__):
    from lexigrid.squares.settings import SquaresSettings
    from lexigrid.squares.shards.tasks import open_search, plan_search, prepare_search
    from lexigrid.storage.schemas.lexicon import FREQUENCIES, WORDS
    from lexigrid.storage.schemas.shards import PLAN, TRIES
    from lexigrid.storage.schemas.squares import VOCABULARY

    inputs, outputs, params = snakemake.input, snakemake.output, snakemake.params
    settings, size = SquaresSettings.parse(params.search), snakemake.wildcards["size"]
    vocabulary, tries = prepare_search(
        settings,
        size,
        WORDS.read(inputs.words),
        FREQUENCIES.read(inputs.frequencies) if inputs.frequencies else None,
    )
    VOCABULARY.write(vocabulary, outputs.vocabulary)
    TRIES.write(tries, outputs.tries)
    plan = plan_search(
        open_search(settings.query(size), outputs.vocabulary, outputs.tries),
        Path(outputs.plan).parent,
        shard_seconds=params.seconds,
        keep_all=params.keep_all,
        max_gigabytes=params.max_gigabytes,
    )
    PLAN.write(plan, outputs.plan)
