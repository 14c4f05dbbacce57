"""Apply the user's own choices to a judged list."""

import polars as pl

from lexigrid.lexicon.formats.entries import listed_words
from lexigrid.lexicon.formats.reading import Reading, shown
from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.playable import LONGEST_WORD, NOT_A_LETTER, drop, entry, reason, word
from lexigrid.lexicon.settings import DictionarySettings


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
    if options.alphabet is not None:
        allowed = "".join(
            rf"\x{{{ord(letter):x}}}" for letter in letters.fold(options.alphabet + " ")
        )
        judged = drop(judged, word.str.contains(f"[^{allowed}]"), "other letters")
    for setting, words in (("add", options.add), ("exclude", options.exclude)):
        for text in words:
            if "/" in text or text.endswith((".txt", ".csv")):
                reading.refuse(
                    f"{shown(text)} under {setting} is no word. "
                    f"Move it to {reading.section}.{setting}_files."
                )
    if options.exclude or options.exclude_files:
        excluded = listed_words(
            options.exclude, options.exclude_files, letters.language, reading.guesses
        )
        judged = _without(judged, excluded, letters, reading)
    if options.add or options.add_files:
        added = listed_words(options.add, options.add_files, letters.language, reading.guesses)
        judged = _with(judged, added, letters, reading)
    return judged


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
            f"cannot add {shown(text)}. A word has 1 to {LONGEST_WORD} letters, and no digits, "
            "spaces or signs: write it with its letters alone."
        )
    new = pl.DataFrame({"entry": added, "word": words}).unique("word", maintain_order=True)
    new = new.filter(~word.is_in(_kept(judged).implode()))
    return pl.concat([judged, new], how="diagonal")


def _kept(judged: pl.DataFrame) -> pl.Series:
    return judged.filter(reason.is_null())["word"]
