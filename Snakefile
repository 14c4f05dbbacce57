# lexigrid: Boggle odds and word squares from any dictionary. Run `snakemake --cores all`.

from lexigrid.pipeline.launch import Launch

LAUNCH = Launch(workflow, config, rules, checkpoints)


include: "workflow/rules/common.smk"
include: "workflow/rules/dictionary.smk"
include: "workflow/rules/meanings.smk"
include: "workflow/rules/boggle.smk"
include: "workflow/rules/odds.smk"
include: "workflow/rules/search.smk"
include: "workflow/rules/squares.smk"
include: "workflow/rules/puzzles.smk"
include: "workflow/rules/study.smk"
include: "workflow/rules/reports.smk"


rule all:
    """Every table and every report."""
    input:
        *TARGETS.values(),


rule dictionary:
    """The dictionary's tables."""
    input:
        TARGETS["dictionary"],


rule boggle:
    """The Boggle tables."""
    input:
        TARGETS["boggle"],


rule squares:
    """The tables of squares."""
    input:
        TARGETS["squares"],


LAUNCH.rules_are_declared()
