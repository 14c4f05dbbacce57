from lexigrid.jobs import logged
from lexigrid.report.dictionary import dictionary_page
from lexigrid.report.site import publish
from lexigrid.tables import read_row, read_table

with logged(snakemake.log[0]):
    inputs = snakemake.input
    about = read_row(inputs.about)
    page = dictionary_page(
        about, read_row(inputs.totals), read_table(inputs.lengths), read_table(inputs.rejected)
    )
    publish(page, snakemake.output.page, about, inputs, snakemake.params.given)
