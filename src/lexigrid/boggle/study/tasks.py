"""The front door to what a player should learn, for the commands, the API and the scripts.

Modules that need a kernel are imported where they are used, so that `solve` starts quickly.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path

import polars as pl

from lexigrid.boggle.game.dice import Edition
from lexigrid.boggle.game.notation import Board, typed_letters
from lexigrid.boggle.named_editions import edition_to_roll
from lexigrid.boggle.settings import BoggleSettings
from lexigrid.boggle.solver.one_board import solve
from lexigrid.boggle.study.export import StudyList, write_csv, write_deck
from lexigrid.boggle.study.hooks import find_hooks, hooked_words, without_hidden
from lexigrid.boggle.study.review import Review, read_found, split_words, why_wrong
from lexigrid.boggle.study.scores import score_words
from lexigrid.boggle.study.settings import StudySettings
from lexigrid.boggle.study.worth import STEPS, by_value, gains
from lexigrid.compiled.cores import threads
from lexigrid.errors import InputError
from lexigrid.lexicon.known import has_english_model, known_by_frequency, known_in_english
from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.meanings.tasks import define
from lexigrid.lexicon.offensive import offensive_filter, offensive_texts
from lexigrid.lexicon.tasks import WordList, read_word_file
from lexigrid.storage.files import user_path

__all__ = [
    "STEPS",
    "Review",
    "StudyList",
    "companion_odds",
    "family_odds",
    "gains",
    "rank_study",
    "rate_words",
    "review_game",
    "score_words",
    "study_list",
]

TOP = 100
WRITERS = {".csv": write_csv, ".apkg": write_deck}


def rate_words(frequencies: pl.DataFrame, english: bool) -> pl.DataFrame:
    """word and known: the share of people who know each word. See `has_english_model`."""
    return known_in_english(frequencies["word"]) if english else known_by_frequency(frequencies)


def rank_study(
    odds: pl.DataFrame, known: pl.DataFrame, letters: Letters, known_files: Sequence[Path | str]
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The whole study list, without the words in `known_files`; and every word's hooks."""
    learnt = [word for file in known_files for word in read_word_file(file, letters)[0]]
    hooks = find_hooks(odds["word"].sort(), odds["word"])
    wanted = odds.filter(pl.col("probability") > 0, ~pl.col("word").is_in(learnt))
    study = by_value(wanted["word", "length", "probability", "points"].join(known, "word"))
    return study.join(hooks, "word", maintain_order="left"), hooks


def family_odds(
    odds: pl.DataFrame, edition: Edition, seed: int, boards: int, threads: int = 1
) -> pl.DataFrame:
    """Each set of anagrams, with the chance that a board holds at least one of them."""
    from lexigrid.boggle.study import families

    return families.family_odds(odds, edition, seed, boards, threads)


def companion_odds(odds: pl.DataFrame, edition: Edition, seed: int, boards: int) -> pl.DataFrame:
    """The words that are most often on the same board as each likely word."""
    from lexigrid.boggle.study import companions

    return companions.companion_odds(odds, edition, seed, boards)


def study_list(
    word_list: WordList,
    boggle: BoggleSettings,
    study: StudySettings,
    *,
    dice: str | None = None,
    top: int = TOP,
    length: int | None = None,
    min_length: int | None = None,
    known: Iterable[str] = (),
    known_files: Sequence[Path | str] = (),
    out: Path | str | None = None,
    cores: int | None = None,
) -> StudyList:
    """The `top` words that are most worth learning, of one `length` or from a `min_length`.

    The `known` words and those in `known_files` are left out, as well as those in the config's
    files. `out` is a `.csv` or `.apkg` file to write the list to.
    """
    from lexigrid.boggle.study.shortlist import most_valued

    edition = edition_to_roll(word_list, boggle, dice, cores)
    _check_request(edition, top, length, min_length, out)
    hidden = offensive_filter(word_list.settings.offensive, word_list.letters)
    learnt = _learnt(word_list, [*study.known_files, *known_files])
    learnt += map(word_list.fold, split_words([known] if isinstance(known, str) else known))
    size = pl.col("length")
    words = _rated(word_list).filter(
        size == length if length else size >= max(edition.shortest, min_length or 0),
        ~pl.col("word").is_in([*learnt, *hidden]),
    )
    best = most_valued(words, min(top, len(words)), edition, boggle, threads(cores))
    if best.is_empty():
        raise InputError(
            f"there is nothing to study: no word that is asked for can be rolled with "
            f"{edition.name}, apart from those that are known already or hidden."
        )
    table = _explained(best, word_list, hidden)
    result = StudyList(table, word_list.source.name, edition, boggle.seed)
    if out is not None:
        WRITERS[Path(out).suffix.lower()](result, user_path(out))
    return result


def review_game(
    word_list: WordList,
    boggle: BoggleSettings,
    study: StudySettings,
    board: Board,
    edition: Edition,
    found: Path | Iterable[str],
    cores: int | None = None,
) -> Review:
    """Mark the words that a player `found` on a board: a file's Path, or the words as typed."""
    from lexigrid.boggle.study.shortlist import valued

    if isinstance(found, Path):
        typed, notes = read_found(found)
        word_list.note(*notes)
    else:
        typed = split_words([found] if isinstance(found, str) else found)
    folded = (typed_letters(word, edition, word_list.fold) for word in typed)
    written = pl.Series("word", folded, pl.String).unique(maintain_order=True).to_frame()
    on_board = solve(board, word_list.words, edition)["word", "points"]
    wrong = written.join(on_board, "word", "anti", maintain_order="left")["word"].to_list()

    missed = _rated(word_list).join(on_board.join(written, "word", "anti"), "word", "semi")
    hidden = offensive_filter(word_list.settings.offensive, word_list.letters)
    word = pl.col("word")
    missed = valued(missed, edition, boggle, threads(cores)).sort(
        word.is_in(hidden.implode()),
        word.is_in(_learnt(word_list, study.known_files)),
        -pl.col("value"),
        -pl.col("points") * (1 - pl.col("known")),  # For a board that these dice cannot roll.
        word,
    )
    return Review(
        written.join(on_board, "word", maintain_order="left"),
        why_wrong(wrong, board, edition, word_list.lexicon),
        missed["word", "points", "probability", "known", "value"],
    )


def _rated(word_list: WordList) -> pl.DataFrame:
    """word, spelling, length and known."""
    words = word_list.words["word", "spelling", "length"]
    english = has_english_model(word_list.corpus)
    if not english:
        word_list.note(
            "How well known a word is comes from its frequency alone, since the full model is "
            "only for English with wordfreq."
        )
    # The English model needs no stems, which are slow to make.
    return words.hstack(rate_words(words if english else word_list.frequencies, english)[["known"]])


def _explained(words: pl.DataFrame, word_list: WordList, hidden: pl.Series) -> pl.DataFrame:
    """Ranked words with their hooks and meanings, apart from those that show a hidden word."""
    hooks = without_hidden(find_hooks(words["word"], word_list.words["word"]), hidden)
    hooked = [hooked_words(*row) for row in hooks.rows()]
    spelled = iter(word_list.spell([word for row in hooked for word in row]))
    meanings = define(words["word"], word_list)
    unfit = offensive_texts(meanings["meaning"], hidden, word_list.letters)["text"].implode()
    return words.select(
        *("word", "spelling", "length", "probability", "points", "known", "value"),
        *hooks.drop("word"),
        pl.Series("hooked", [[next(spelled) for _ in row] for row in hooked], pl.List(pl.String)),
        *meanings.select(
            pl.when(~pl.col("meaning").is_in(unfit)).then(pl.col("meaning", "source"))
        ),
    )


def _learnt(word_list: WordList, files: Iterable[Path | str]) -> list[str]:
    """The words in the player's files. A note counts those that are not in the dictionary."""
    learnt: list[str] = []
    for file in files:
        words = pl.Series(word_list.read_words(file), dtype=pl.String)
        if len(strays := words.filter(~words.is_in(word_list.words["word"].implode()))):
            word_list.note(
                f"{Path(file).name}: {len(strays):,} of its {len(words):,} words are not in the "
                f"dictionary, such as {strays[0][:50]!r}."
            )
        learnt += words.to_list()
    return learnt


def _check_request(
    edition: Edition, top: int, length: int | None, min_length: int | None, out: Path | str | None
) -> None:
    if top < 1:
        raise InputError(f"top is {top}. Ask for 1 word or more.")
    if length is not None and min_length is not None:
        raise InputError("give a length or a least length, not both.")
    if length is not None and length < edition.shortest:
        raise InputError(
            f"the length is {length}, and a word in {edition.name} has at least "
            f"{edition.shortest} letters."
        )
    if out is not None and Path(out).suffix.lower() not in WRITERS:
        raise InputError(f"cannot tell what to write to '{out}'. End its name in .csv or .apkg.")
    if out is not None and user_path(out).is_dir():
        raise InputError(f"'{out}' is a folder. Give the name of a file to write.")
