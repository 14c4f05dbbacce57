"""The tasks about single boards. Those that need kernels import them, so `solve` starts at once."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from lexigrid.boggle.design.board_orders import Order, Rolled, WordRange, read_range
from lexigrid.boggle.game.dice import Edition, is_letter
from lexigrid.boggle.game.letters import any_letters as with_any_letters
from lexigrid.boggle.game.notation import Board, Typed, parse_board, typed_letters
from lexigrid.boggle.named_editions import choose_edition, edition_to_roll
from lexigrid.boggle.settings import MOST_EFFORT, BoggleSettings, within
from lexigrid.boggle.solver import one_board
from lexigrid.boggle.study import tasks as study_tasks
from lexigrid.boggle.study.settings import StudySettings
from lexigrid.compiled.cores import threads
from lexigrid.errors import InputError
from lexigrid.lexicon.meanings.tasks import define
from lexigrid.lexicon.offensive import offensive_filter
from lexigrid.lexicon.tasks import WordList

MOST_ZIPF = 9
MOST_ROLLS = 100_000
MOST_THEMES = 100
LEAST_EFFORT = 20_000
LESSER_EFFORT = 3
"""A made-to-order board, and the best rollable one, each get a third of the best board's effort."""


@dataclass(frozen=True)
class Solution:
    board: Board
    edition: Edition
    """The rules that it was scored by."""
    words: pl.DataFrame
    """word, length, points and spelling, sorted by word. On request, meaning and source too."""
    word: str | None = None
    path: list[tuple[int, int]] | None = None
    """The word that was asked about, and the row and column of each of its cells."""
    review: study_tasks.Review | None = None
    """How the player did, if their words were given."""

    @property
    def score(self) -> int:
        return int(self.words["points"].sum())


@dataclass(frozen=True)
class Best:
    edition: Edition
    overall: pl.DataFrame
    """One row: board (as it is typed), faces, score, words, rollable and tried."""
    rollable: pl.DataFrame
    """The same for the best board that the dice can roll, which may be the same board."""


def solve(
    word_list: WordList,
    settings: BoggleSettings,
    board: Typed,
    dice: str | None = None,
    *,
    shortest: int | None = None,
    min_zipf: float | None = None,
    path: str | None = None,
    meanings: bool = False,
    found: Path | Iterable[str] | None = None,
    study: StudySettings | None = None,
) -> Solution:
    """The words on a board. Without `dice`, the rules are of an edition that has its shape.

    `found` is the words that a player found, or their file. `study` names those that they know.
    """
    if dice is None:
        fitting = one_board.edition_for(board, settings, word_list.fold)
        if (dice := fitting.name) != settings.edition().name:
            word_list.note(
                f"a {fitting.rows}×{fitting.columns} board, so using the rules of {dice}: words of "
                f"{shortest or fitting.shortest} letters or more. --dice chooses."
            )
    recipe = settings.recipe(dice)
    # Designed dice have only single letters, so their boards can be read without designing them.
    if recipe.designed and found is None:
        edition = recipe.edition(word_list.fold)
    else:
        edition = choose_edition(word_list.lexicon, settings, dice, tell=word_list.note)
    if shortest is not None:
        edition = replace(edition, shortest=within(shortest, 1, 255, "the shortest word"))
    faces = parse_board(board, edition, word_list.fold)
    cells = [face for row in faces for face in row]
    fits = (len(faces), len(faces[0])) == (edition.rows, edition.columns)
    if edition.holes and not (fits and all(cells[hole] == "#" for hole in edition.holes)):
        word_list.note(f"this is not the shape of {dice} ({edition.shape}). It is solved as typed.")
    words = word_list.words.filter(_familiar(word_list, min_zipf))
    held = one_board.with_spellings(one_board.solve(faces, words, edition), words)
    if meanings:
        held = held.hstack(define(held["word"], word_list).drop("word"))
    solution = Solution(faces, edition, held)
    if path is not None:
        word = typed_letters(path.strip(), edition, word_list.fold)
        if word not in held["word"]:
            raise InputError(
                f"'{path}' is not a word on this board. Leave out --path to list them."
            )
        solution = replace(solution, word=word, path=one_board.find_path(faces, word))
    if found is not None:
        study = study or StudySettings()
        review = study_tasks.review_game(word_list, settings, study, faces, edition, found)
        missed = review.missed.join(held, "word", "semi", maintain_order="left")
        solution = replace(solution, review=replace(review, missed=missed))
    return solution


def best(
    word_list: WordList,
    settings: BoggleSettings,
    dice: str | None = None,
    *,
    rollable: bool | None = None,
    effort: int | None = None,
    seed: int | None = None,
    cores: int | None = None,
) -> Best:
    """Search for the board with the most points. What is not given comes from the settings."""
    if effort is not None:
        within(effort, 1, MOST_EFFORT, "the effort")
    return find_best(
        word_list.words,
        edition_to_roll(word_list, settings, dice, cores),
        rollable=settings.best_rollable if rollable is None else rollable,
        effort=effort or settings.best_effort,
        seed=settings.chosen_seed(seed),
        threads=threads(cores),
    )


def find_best(
    words: pl.DataFrame,
    edition: Edition,
    *,
    rollable: bool,
    effort: int | None,
    seed: int,
    threads: int,
) -> Best:
    """The best board, and the best that the dice can roll, from a shorter search if need be."""
    from lexigrid.boggle.design.best_board import best_board, best_table, usual_effort

    effort = effort or usual_effort(edition)
    found = best_board(words, edition, rollable=rollable, effort=effort, seed=seed, threads=threads)
    overall = best_table(found, words, edition)
    if found.rollable:
        return Best(edition, overall, overall)
    effort = max(1, effort // LESSER_EFFORT)
    found = best_board(words, edition, rollable=True, effort=effort, seed=seed, threads=threads)
    return Best(edition, overall, best_table(found, words, edition))


def roll(
    word_list: WordList,
    settings: BoggleSettings,
    dice: str | None = None,
    *,
    count: int = 1,
    seed: int | None = None,
    words: WordRange | None = None,
    with_words: str | Sequence[str] = (),
    no_dead_cells: bool = False,
    min_zipf: float | None = None,
    any_letters: bool = False,
    effort: int | None = None,
) -> Rolled:
    """Boards from a seed: plain rolls, or different boards that each meet an order.

    If one is not found in `effort` tries, a GaveUpError holds the nearest.
    """
    from lexigrid.boggle.design.best_board import usual_effort
    from lexigrid.boggle.design.custom_boards import Maker

    within(count, 1, MOST_ROLLS, "the count")
    fewest, most = read_range(words)
    edition = edition_to_roll(word_list, settings, dice)
    themes = _themes(
        [with_words] if isinstance(with_words, str) else with_words, edition, word_list
    )
    order = Order(fewest, most, tuple(themes), no_dead_cells)
    if effort is None:
        effort = max(usual_effort(edition) // LESSER_EFFORT, LEAST_EFFORT)
    elif order == Order():
        raise InputError("plain rolls take no effort. Add --words, --with or --no-dead-cells.")
    within(effort, 1, MOST_EFFORT, "the effort")

    table = _words_to_order(word_list, themes, min_zipf)
    letters = pl.concat([word_list.words["word"], pl.Series(list(themes), dtype=pl.String)])
    source = with_any_letters(letters, edition) if any_letters else edition
    made = Maker(table, edition, source, order, settings.chosen_seed(seed)).make(count, effort)
    return Rolled(edition, made, table.filter("printed").select("word", "length", "spelling"))


def _themes(typed: Sequence[str], edition: Edition, word_list: WordList) -> dict[str, str]:
    """Each theme word as a board spells it, and as it was typed."""
    within(len(typed), 0, MOST_THEMES, "the number of words to hold")
    themes = {typed_letters(one.strip(), edition, word_list.fold): one.strip() for one in typed}
    for word, given in themes.items():
        if not all(map(is_letter, word)):
            raise InputError(f"'{given}' is not one word. Give --with once for each word.")
        if len(word) < edition.shortest:
            raise InputError(
                f"'{given}' is too short: words in {edition.title} have {edition.shortest} letters "
                "or more."
            )
        within(len(word), 1, 255, f"the length of '{given[:20]}…'")
    return themes


def _words_to_order(
    word_list: WordList, themes: dict[str, str], min_zipf: float | None
) -> pl.DataFrame:
    """The familiar words, which are `counted`, and the themes. Those for a sheet are `printed`."""
    is_theme, counted = pl.col("word").is_in(list(themes)), _familiar(word_list, min_zipf)
    table = word_list.words.select("word", "length", "spelling", counted=counted)
    for word in sorted(themes.keys() - set(table.filter(is_theme)["word"])):
        word_list.note(f"'{word}' is not in the dictionary, so boards hold it but do not count it.")
        row = (word, len(word), themes[word], False)
        table = table.vstack(pl.DataFrame([row], table.schema, orient="row"))
    hidden = offensive_filter(word_list.settings.offensive, word_list.letters, "family")
    table = table.filter(pl.col("counted") | is_theme).sort("word")
    return table.with_columns(printed=is_theme | ~pl.col("word").is_in(hidden.implode()))


def _familiar(word_list: WordList, min_zipf: float | None) -> pl.Expr:
    """Whether each of the words is common enough."""
    if min_zipf is None:
        return pl.repeat(True, pl.len())
    within(min_zipf, 0, MOST_ZIPF, "the least Zipf value")
    return pl.lit(word_list.zipf["zipf"] >= min_zipf)
