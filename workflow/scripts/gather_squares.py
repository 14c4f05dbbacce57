from pathlib import Path

from lexigrid.pipeline.jobs import logged
from lexigrid.squares.settings import SquaresSettings
from lexigrid.squares.tasks import publish_grids, summarise
from lexigrid.storage.schemas.lexicon import ABOUT
from lexigrid.storage.schemas.shards import SHARD_COUNTS
from lexigrid.storage.schemas.squares import SUMMARY, VOCABULARY

with logged(snakemake.log[0]):
    params, inputs = snakemake.params, snakemake.input
    summary = summarise(
        SquaresSettings.parse(params.search).query(snakemake.wildcards["size"]),
        VOCABULARY.read(inputs.vocabulary)["word"],
        ABOUT.read_row(inputs.about)["alphabet"],
        SHARD_COUNTS.read_each(inputs.counts),
        SquaresSettings.parse(params.as_written),
    )
    shards = list(map(Path, inputs.grids))
    publish_grids(shards, Path(snakemake.output.grids), keep_all=params.keep_all)
    SUMMARY.write(summary, snakemake.output.summary)
