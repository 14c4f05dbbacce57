from pathlib import Path

from lexigrid.pipeline.jobs import job

with job(snakemake, __file__):
    from lexigrid.report.batch_page import report_batch
    from lexigrid.report.store import Store

    wildcards, params = snakemake.wildcards, snakemake.params
    store = Store(wildcards.dictionary, only=list(snakemake.input))
    folder = Path(snakemake.output.page).parent
    report_batch(store, folder, params.frame)
