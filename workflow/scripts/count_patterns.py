from lexigrid.boggle.odds import tasks
from lexigrid.pipeline.jobs import logged
from lexigrid.storage.schemas.odds import PATTERNS

with logged(snakemake.log[0]):
    PATTERNS.write(tasks.count_patterns(snakemake.wildcards.shape), snakemake.output.patterns)
