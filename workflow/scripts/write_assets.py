from pathlib import Path

from lexigrid.pipeline.jobs import job

with job(snakemake, __file__):
    from lexigrid.report.assets import write_assets

    write_assets(Path(snakemake.output.assets[0]).parent)
