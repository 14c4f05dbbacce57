from pathlib import Path

from lexigrid.pipeline.jobs import job

with job(snakemake, __file__):
    from lexigrid.report.store import Store
    from lexigrid.report.tasks import report_squares

    wildcards, params = snakemake.wildcards, snakemake.params
    store = Store(wildcards.dictionary, only=list(snakemake.input))
    folder = Path(snakemake.output.page).parent
    report_squares(store, folder, params.frame, params.sizes, params.hide)
