# Needs the words and their meanings. Makes a small batch of puzzles from the main dictionary.

from lexigrid.pipeline.puzzle_batch import why_remake
from lexigrid.puzzles.edits import edits_in, sheet_folder
from lexigrid.puzzles.settings import files_read


rule make_puzzles:
    """Fill grids, choose their clues, and write the files that an editor publishes."""
    input:
        **needs(
            "make_puzzles",
            why_else=lambda w: why_remake(w.dictionary),
            **LEXICON,
            frequencies=rules.weigh_words.output.frequencies,
            meanings=rules.find_meanings.output.meanings,
        ),
    # The job also writes data/clues/{dictionary}/clues.csv and reports/{dictionary}/puzzles. An
    # editor may change those, so they are no outputs: Snakemake would delete them before a rerun.
    output:
        entries=PROCESSED + "puzzles/entries.parquet",
        batch=PROCESSED + "puzzles/batch.parquet",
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
        edits=lambda w: Live(partial(edits_in, sheet_folder(w.dictionary))),
        files=user_files(
            files_read(SETTINGS.puzzles)
            + meaning_files(SETTINGS.meanings)
            + SETTINGS.offensive.add_files
        ),
    script:
        "../scripts/make_puzzles.py"


if SETTINGS.puzzles.count:
    TARGETS["reports"] += expand(rules.make_puzzles.output.batch, dictionary=MAIN)
