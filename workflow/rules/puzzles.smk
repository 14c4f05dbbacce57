# Needs the words and their meanings. Makes a small batch of puzzles from the main dictionary.

from lexigrid.puzzles.edits import edits_in, has_lost_sheet, sheet_folder
from lexigrid.puzzles.settings import files_read


rule make_puzzles:
    """Fill grids, draft their clues, and write the files that an editor publishes."""
    input:
        **rules.clean_dictionary.output,
        frequencies=rules.weigh_words.output.frequencies,
        meanings=rules.find_meanings.output.meanings,
    # The job also writes data/clues/{dictionary}/clues.csv. It is the editor's to change, so it is
    # no output: Snakemake would delete it before a rerun.
    output:
        entries=PROCESSED + "puzzles/entries.parquet",
        batch=PROCESSED + "puzzles/batch.parquet",
        folder=directory(PAGES + "puzzles"),
    log:
        LOGS + "make_puzzles.log",
    benchmark:
        LOGS + "make_puzzles.tsv"
    threads: 1
    resources:
        mem_mb=1500,
        runtime=30,
    params:
        puzzles=SETTINGS.puzzles,
        offensive=SETTINGS.offensive,
        meanings=lambda w: SETTINGS.meanings,
        wordnet=wordnet_hash(SETTINGS.meanings),
        edits=lambda w: edits_in(sheet_folder(w.dictionary)),
        lost_sheet=lambda w: has_lost_sheet(w.dictionary),
        files=user_files(
            files_read(SETTINGS.puzzles)
            + meaning_files(SETTINGS.meanings)
            + SETTINGS.offensive.add_files
        ),
    script:
        "../scripts/make_puzzles.py"


if SETTINGS.puzzles.count:
    TARGETS["reports"] += expand(rules.make_puzzles.output.batch, dictionary=MAIN)
