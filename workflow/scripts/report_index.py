from pathlib import Path

from lexigrid.pipeline.jobs import job

with job(snakemake, __file__):
    from lexigrid.report.index_page import write_index
    from lexigrid.storage.provenance import holds

    write_index(Path(snakemake.output.page), snakemake.params.main, holds)
