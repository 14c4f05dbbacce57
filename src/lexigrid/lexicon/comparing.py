"""Set two dictionaries side by side."""

import polars as pl


def differences(main: pl.DataFrame, other: pl.DataFrame, names: tuple[str, str]) -> pl.DataFrame:
    """word, length, only_in and zipf of the words that one list lacks, commonest first.

    Each list gives word and zipf, and `only_in` is one of `names`.
    """
    sides = [
        own.join(rest, on="word", how="anti").select(
            "word", _length(), pl.lit(name).alias("only_in"), "zipf"
        )
        for own, rest, name in zip((main, other), (other, main), names, strict=True)
    ]
    return pl.concat(sides).sort("zipf", "word", descending=[True, False])


def overlap_by_length(main: pl.DataFrame, other: pl.DataFrame) -> pl.DataFrame:
    """length, and how many words are in both, only_main and only_other."""
    in_main, in_other = (pl.col("word").is_in(side["word"].implode()) for side in (main, other))
    words = pl.concat([main["word"], other["word"]]).unique().to_frame()
    return (
        words.select(_length(), both=in_main & in_other, only_main=~in_other, only_other=~in_main)
        .group_by("length")
        .agg(pl.all().sum().cast(pl.Int64))
        .sort("length")
    )


def _length() -> pl.Expr:
    return pl.col("word").str.len_chars().cast(pl.Int32).alias("length")
