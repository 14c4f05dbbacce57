from lexigrid.pipeline.jobs import job

with job(snakemake, __file__):
    from lexigrid.lexicon.cleaned import Lexicon
    from lexigrid.puzzles.edits import sheet_folder, site_folder
    from lexigrid.puzzles.tasks import publish_for_site
    from lexigrid.storage.schemas.lexicon import ABOUT, FREQUENCIES, REJECTED, WORDS
    from lexigrid.storage.schemas.puzzles import PUZZLE_BATCH, PUZZLE_ENTRIES

    inputs, params = snakemake.input, snakemake.params
    entries, batch = publish_for_site(
        Lexicon(WORDS.read(inputs.words), REJECTED.read(inputs.rejected), ABOUT.read(inputs.about)),
        FREQUENCIES.read(inputs.frequencies),
        params.puzzles,
        meanings=params.meanings,
        offensive=params.offensive,
        folder=site_folder(snakemake.wildcards.dictionary),
        sheet_folder=sheet_folder(snakemake.wildcards.dictionary),
    )
    PUZZLE_ENTRIES.write(entries, snakemake.output.entries)
    PUZZLE_BATCH.write(batch, snakemake.output.batch)
