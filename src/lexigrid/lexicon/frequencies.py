"""How often people use each word, and each stem."""

from importlib.metadata import version
from pathlib import Path

import polars as pl

from lexigrid.fingerprint import code_hash
from lexigrid.tables import cached_tables


def familiarity(words: pl.Series) -> pl.DataFrame:
    """word and zipf, in the order of `words`: log10 of the word's uses in 10^9 tokens, or 0."""
    zipf = (pl.col("share").log10() + 9).round(2).fill_null(0)
    own = words.to_frame("word").join(_corpus(), on="word", how="left", maintain_order="left")
    return own.select("word", zipf=zipf)


def weigh_words(words: pl.Series) -> pl.DataFrame:
    """word, zipf, stem and frequency, in the order of `words`.

    `frequency` is the share of the corpus held by all tokens with the word's stem, or the smallest
    share in the corpus if there are none.
    """
    return (
        familiarity(words)
        .with_columns(stem=_stems(words))
        .join(_stem_shares(), on="stem", how="left", maintain_order="left")
        .with_columns(pl.col("frequency").fill_null(_corpus()["share"].min()))
    )


def _corpus() -> pl.DataFrame:
    def make() -> list[pl.DataFrame]:
        import wordfreq

        shares = wordfreq.get_frequency_dict("en")
        return [pl.DataFrame({"word": list(shares), "share": list(shares.values())})]

    return cached_tables("corpora", _key(), ["tokens"], make)[0]


def _stem_shares() -> pl.DataFrame:
    def make() -> list[pl.DataFrame]:
        corpus = _corpus()
        stemmed = corpus.with_columns(stem=_stems(corpus["word"]))
        return [stemmed.group_by("stem").agg(frequency=pl.col("share").sum())]

    return cached_tables("corpora", _key(), ["stems"], make)[0]


def _key() -> list[str]:
    return [version("wordfreq"), version("nltk"), code_hash(Path(__file__))]


def _stems(words: pl.Series) -> pl.Series:
    from nltk.stem.snowball import SnowballStemmer

    return pl.Series(list(map(SnowballStemmer("english").stem, words)), dtype=pl.String)
