from lexigrid.jobs import logged
from lexigrid.report.boggle import boggle_page
from lexigrid.report.settings import ReportSettings
from lexigrid.report.site import publish
from lexigrid.tables import read_table

with logged(snakemake.log[0]):
    given = snakemake.params.given
    tables = {name: read_table(path) for name, path in snakemake.input.items()}
    about, hidden = tables.pop("about").row(0, named=True), tables.pop("hidden")["word"]
    settings = ReportSettings.parse(given["settings"]["report"])
    page = boggle_page(snakemake.wildcards.dice, settings, hidden=hidden, **tables)
    publish(page, snakemake.output.page, about, snakemake.input, given)
