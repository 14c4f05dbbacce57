from pathlib import Path

from lexigrid.pipeline.jobs import job

with job(snakemake, __file__):
    from lexigrid.lexicon.cleaned import Lexicon
    from lexigrid.pipeline.empty_sizes import write_empty_size
    from lexigrid.squares.settings import SquaresSettings
    from lexigrid.storage.schemas.lexicon import ABOUT, REJECTED, WORDS

    params = snakemake.params
    for name, size, search in params.searches:
        folder = Path("data/processed", name)
        lexicon = Lexicon(
            WORDS.read(folder / "words.parquet"),
            REJECTED.read(folder / "rejected.parquet"),
            ABOUT.read(folder / "about.parquet"),
        )
        write_empty_size(
            folder / "squares" / size,
            lexicon,
            SquaresSettings.parse(search),
            SquaresSettings.parse(params.as_written),
            keep_all=params.keep_all,
            logs=Path("logs", name, "search_squares", size),
        )
