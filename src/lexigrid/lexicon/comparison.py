"""Set two dictionaries side by side."""

from collections.abc import Mapping

import polars as pl

from lexigrid.lexicon.cleaned import Lexicon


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


def with_drops(differences: pl.DataFrame, others: Mapping[str, Lexicon]) -> pl.DataFrame:
    """Add `dropped` and `dropped_entry`, which are null for a word that the other file lacks.

    They say why the other list's cleaning dropped the word, and how it was written there. `others`
    gives the other list for each name in `only_in`. An entry is the word if only its capitals,
    accents or hyphens differ: `Tyre's` is not tyres, and `we'll` is not well.
    """
    drops = [
        other.rejected.select(
            word=other.letters.fold_all(other.rejected["entry"]).str.replace_all(r"\p{Pd}", ""),
            only_in=pl.lit(name),
            dropped="reason",
            dropped_entry="entry",
        )
        for name, other in others.items()
    ]
    # The entry that is most like the word explains it best: `Xray` before `x-ray`.
    nearest = (
        pl.concat(drops)
        .sort(pl.col("dropped_entry").str.len_chars(), maintain_order=True)
        .unique(["word", "only_in"], keep="first", maintain_order=True)
    )
    return differences.join(nearest, on=["word", "only_in"], how="left", maintain_order="left")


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


def membership(lists: Mapping[str, pl.Series]) -> pl.DataFrame:
    """Every word of any list, sorted, and a Boolean column for each list, under the list's name."""
    words = pl.concat(lists.values()).unique().sort().alias("word")
    columns = (
        words.is_in(own.implode()).alias("word (list)" if name == "word" else name)
        for name, own in lists.items()
    )
    return pl.DataFrame([words, *columns])


def _length() -> pl.Expr:
    return pl.col("word").str.len_chars().cast(pl.Int32).alias("length")
