from pathlib import Path

from lexigrid.pipeline.jobs import logged
from lexigrid.squares.settings import SquaresSettings
from lexigrid.squares.shards.tasks import open_search, plan_search
from lexigrid.storage.schemas.shards import PLAN

with logged(snakemake.log[0]):
    params, inputs = snakemake.params, snakemake.input
    query = SquaresSettings.parse(params.search).query(snakemake.wildcards["size"])
    plan = plan_search(
        open_search(query, inputs.vocabulary, inputs.tries),
        Path(snakemake.output.plan).parent,
        shard_seconds=params.seconds,
        keep_all=params.keep_all,
        max_gigabytes=params.max_gigabytes,
    )
    PLAN.write(plan, snakemake.output.plan)
