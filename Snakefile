# lexigrid: Boggle odds and word squares from any dictionary. Run `snakemake --cores all`.

from lexigrid import startup
from lexigrid.config import CONFIG_FILE, read_config

with startup.stopping_on_bad_input():
    if read_config(CONFIG_FILE):

        configfile: CONFIG_FILE

    SETTINGS, SOURCES = startup.check(config, read_files=workflow.is_main_process)


include: "workflow/rules/common.smk"
include: "workflow/rules/dictionary.smk"
include: "workflow/rules/boggle.smk"
include: "workflow/rules/squares.smk"
include: "workflow/rules/reports.smk"


rule all:
    """Every table and every report."""
    default_target: True
    input:
        rules.dictionary.input,
        rules.boggle.input,
        rules.squares.input,
        rules.report_index.output,
