"""Apply the user's own choices to a judged list, and mark its cheap words."""

import polars as pl

from lexigrid.lexicon.cleaning import LONGEST_WORD, NOT_A_LETTER, drop, entry, reason, word
from lexigrid.lexicon.formats.entries import listed_words
from lexigrid.lexicon.formats.reading import Reading, shown
from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.settings import DictionarySettings

STOCK_SUFFIXES = ("s", "ed", "ing", "ly", "ally")
STOCK_PREFIXES = ("re", "un", "under")


def curate(
    judged: pl.DataFrame, options: DictionarySettings, letters: Letters, reading: Reading
) -> pl.DataFrame:
    """Drop low scores and exclusions, then append the words to add that the list now lacks."""
    if options.min_score is not None:
        if judged["score"].is_null().all():
            reading.ask("it has no scores.", "min_score", "null")
        judged = drop(judged, pl.col("score") < options.min_score, "low score")
        if unscored := judged["score"].null_count():
            reading.guess(f"Entries without a score were not held to the minimum: {unscored:,}.")
    for setting, words in (("add", options.add), ("exclude", options.exclude)):
        for text in words:
            if "/" in text or text.endswith((".txt", ".csv")):
                reading.ask(f"{shown(text)} under {setting} is no word.", f"{setting}_files", "it")
    if options.exclude or options.exclude_files:
        excluded = listed_words(options.exclude, options.exclude_files)
        judged = _without(judged, excluded, letters, reading)
    if options.add or options.add_files:
        judged = _with(judged, listed_words(options.add, options.add_files), letters, reading)
    return judged


def is_cheap(words: pl.Series) -> pl.Series:
    """Whether each word is another of the words plus a stock English affix, letter for letter."""
    table = words.to_frame("word").with_row_index()
    stems = [
        *(
            table.filter(word.str.ends_with(suffix)).with_columns(word.str.strip_suffix(suffix))
            for suffix in STOCK_SUFFIXES
        ),
        *(
            table.filter(word.str.starts_with(prefix)).with_columns(word.str.strip_prefix(prefix))
            for prefix in STOCK_PREFIXES
        ),
    ]
    found = pl.concat(stems).join(table, on="word", how="semi")
    return table["index"].is_in(found["index"].implode()).alias("cheap")


def _without(
    judged: pl.DataFrame, excluded: pl.Series, letters: Letters, reading: Reading
) -> pl.DataFrame:
    """`rose` excludes the word however it is written; `Rose` only the entry `Rose`."""
    excluded = excluded.str.normalize("NFC")
    capital = excluded.str.contains(r"\p{Lu}")
    names, plain = excluded.filter(capital), letters.fold_all(excluded.filter(~capital))
    by_word = pl.lit(letters.fold_all(judged["entry"])).is_in(plain.implode())
    which = (
        by_word | word.is_in(plain.implode()) | entry.str.normalize("NFC").is_in(names.implode())
    )
    judged = drop(judged, which, "excluded")
    spared = names.filter(letters.fold_all(names).is_in(_kept(judged).implode()))
    if len(spared):
        reading.guess(
            f"Took exclusions with capitals, such as {shown(spared[0])}, as names, and kept the "
            f"words spelled like them: {len(spared):,}. Write one in lower case to drop the word."
        )
    return judged


def _with(
    judged: pl.DataFrame, added: pl.Series, letters: Letters, reading: Reading
) -> pl.DataFrame:
    words = letters.fold_all(added)
    unfit = words.str.contains(NOT_A_LETTER) | ~words.str.len_chars().is_between(1, LONGEST_WORD)
    for text in added.filter(unfit).head(1):
        reading.refuse(
            f"cannot add {shown(text)}. A word has 1 to {LONGEST_WORD} letters, no more."
        )
    new = pl.DataFrame({"entry": added, "word": words}).unique("word", maintain_order=True)
    new = new.filter(~word.is_in(_kept(judged).implode()))
    return pl.concat([judged, new], how="diagonal")


def _kept(judged: pl.DataFrame) -> pl.Series:
    return judged.filter(reason.is_null())["word"]
