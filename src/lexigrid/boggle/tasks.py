"""Boggle's front door: one task for each command, which the API calls too.

A task takes a WordList and the settings, which fill in what is not given. Kernels are imported by
the tasks that run them, so that `solve` need not wait for Numba.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from lexigrid.boggle.design.dice import Design, design
from lexigrid.boggle.design.named_editions import (
    choose_edition,
    edition_to_roll,
)
from lexigrid.boggle.game.dice import Edition
from lexigrid.boggle.game.letters import any_letters as with_any_letters
from lexigrid.boggle.game.notation import (
    Board,
    Typed,
    WordRange,
    parse_board,
    read_range,
    typed_letters,
)
from lexigrid.boggle.game.recipes import DESIGNED, EditionSettings
from lexigrid.boggle.odds.ranks import rank_words
from lexigrid.boggle.odds.statistics import Merged, merge_shards
from lexigrid.boggle.settings import MOST_EFFORT, BoggleSettings, within
from lexigrid.boggle.solver import one_board
from lexigrid.boggle.study.ranking import learnt_words, untaught_words
from lexigrid.boggle.study.review import Review, review_game, split_words
from lexigrid.boggle.study.scores import score_words
from lexigrid.boggle.study.settings import StudySettings
from lexigrid.compiled.cores import threads
from lexigrid.errors import InputError
from lexigrid.lexicon.meanings.tasks import define
from lexigrid.lexicon.offensive import offensive_filter
from lexigrid.lexicon.tasks import WordList
from lexigrid.storage.files import user_path

if TYPE_CHECKING:
    from lexigrid.boggle.design.custom_boards import Rolled
    from lexigrid.boggle.study.study_list import WordsToStudy

__all__ = ["Design", "Review", "Typed", "WordRange"]
"""The types from other modules that the API names."""

USUAL_BOARDS = 100_000
USUAL_TOP = 10
USUAL_SIZE = "4x4"
STUDY_TOP = 100
MOST_BOARDS = 10**13
"""As in the config. The workflow suits large samples better, since it keeps its shards."""
MOST_ROLLS = 100_000
MOST_ZIPF = 9
TIGHTEST, LOOSEST = 0.001, 0.5
"""The range of a tolerance."""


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
    review: Review | None = None
    """How the player did, if their words were given."""

    @property
    def score(self) -> int:
        return int(self.words["points"].sum())


@dataclass(frozen=True)
class BestBoards:
    edition: Edition
    overall: pl.DataFrame
    """One row: board (as it is typed), faces, score, words, rollable and tried."""
    rollable: pl.DataFrame
    """The same for the best board that the dice can roll, which may be the same board."""


@dataclass(frozen=True)
class Sampled(Merged):
    edition: Edition
    shortest: int
    top: pl.DataFrame
    """The first rows of `odds` with `shortest` letters or more that are not hidden, and their
    `spelling`. The other tables count every word."""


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
    if unfit := int(held["word"].is_in(_hidden(word_list).implode()).sum()):
        word_list.note(f"this is every word, with {unfit:,} that the offensive filter would hide.")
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
        review = review_game(word_list, settings, study, faces, edition, found)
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
) -> BestBoards:
    """Search for the board with the most points. What is not given comes from the settings."""
    from lexigrid.boggle.design import best_board

    if effort is not None:
        within(effort, 1, MOST_EFFORT, "the effort")
    edition = edition_to_roll(word_list, settings, dice, cores)
    overall, rolled = best_board.find_best(
        word_list.words,
        edition,
        rollable=settings.best_rollable if rollable is None else rollable,
        effort=effort or settings.best_effort,
        seed=settings.chosen_seed(seed),
        threads=threads(cores),
    )
    held = pl.concat([overall["words"], rolled["words"]]).explode().unique()
    if unfit := int(held.is_in(_hidden(word_list).implode()).sum()):
        word_list.note(f"a score counts every word, with {unfit:,} that the filter would hide.")
    return BestBoards(edition, overall, rolled)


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
) -> "Rolled":
    """Boards from a seed: plain rolls, or different boards that each meet an order.

    If one is not found in `effort` tries, a GaveUpError holds those that were.
    """
    from lexigrid.boggle.design import custom_boards

    within(count, 1, MOST_ROLLS, "the count")
    fewest, most = read_range(words)
    edition = edition_to_roll(word_list, settings, dice)
    themes = custom_boards.read_themes(with_words, edition, word_list)
    order = custom_boards.BoardOrder(fewest, most, tuple(themes), no_dead_cells)
    table = custom_boards.words_to_order(word_list, themes, _familiar(word_list, min_zipf))
    letters = pl.concat([word_list.words["word"], pl.Series(list(themes), dtype=pl.String)])
    source = with_any_letters(letters, edition) if any_letters else edition
    hidden = custom_boards.words_to_avoid(word_list, themes)
    maker = custom_boards.Maker(table, edition, source, order, settings.chosen_seed(seed), hidden)
    return maker.make(count, effort)


def sample(
    word_list: WordList,
    settings: BoggleSettings,
    dice: str | None = None,
    *,
    boards: int = USUAL_BOARDS,
    seed: int | None = None,
    top: int = USUAL_TOP,
    cores: int | None = None,
) -> Sampled:
    """Roll boards, and count the words on them."""
    from lexigrid.boggle.odds.samples import LONG_WORD, sample_in_threads
    from lexigrid.boggle.solver.directions import two_way_trie

    within(boards, 1, MOST_BOARDS, "the number of boards")
    within(top, 0, 10**9, "the number of top words")
    words, edition = word_list.words, edition_to_roll(word_list, settings, dice, cores)
    trie, seed = two_way_trie(words["word"], edition), settings.chosen_seed(seed)
    found = sample_in_threads(trie, words, edition, seed, boards, threads(cores))
    merged = merge_shards(words, edition, [found.counts], [found.tallies])
    shortest = max(LONG_WORD, edition.shortest)
    seen = merged.odds.filter(pl.col("length") >= shortest, pl.col("boards_with_word") > 0)
    seen = seen.filter(~pl.col("word").is_in(_hidden(word_list).implode()))
    likeliest = one_board.with_spellings(seen.head(top), words)
    return Sampled(**vars(merged), edition=edition, shortest=shortest, top=likeliest)


def odds(
    word_list: WordList,
    settings: BoggleSettings,
    words: Iterable[str],
    dice: str | None = None,
    *,
    tolerance: float | None = None,
    seed: int | None = None,
    exact: bool = False,
    meanings: bool = False,
    cores: int | None = None,
) -> pl.DataFrame:
    """`string_odds` for typed words, with the config's dice, seed and tolerance unless given.

    `meanings` adds the columns meaning and source. With `exact`, the word list gets a note for each
    word that cannot be.
    """
    from lexigrid.boggle.odds.any_word import TOLERANCE, string_odds

    if tolerance is None:
        tolerance = min(TOLERANCE, settings.tolerance)
    if not TIGHTEST <= tolerance <= LOOSEST:
        raise InputError(f"the tolerance is {tolerance}. It must be from {TIGHTEST} to {LOOSEST}.")
    found = string_odds(
        words,
        edition_to_roll(word_list, settings, dice, cores),
        tolerance=tolerance,
        seed=settings.chosen_seed(seed),
        fold=word_list.fold,
        threads=threads(cores),
        exact=exact,
    )
    for word, reason in found.filter(method="planted")["word", "reason"].drop_nulls().rows():
        word_list.note(f"'{word}' has no exact odds: {reason}. Its figure is an estimate.")
    return found.hstack(define(found["word"], word_list).drop("word")) if meanings else found


def study_list(
    word_list: WordList,
    boggle: BoggleSettings,
    study: StudySettings,
    *,
    dice: str | None = None,
    top: int = STUDY_TOP,
    length: int | None = None,
    min_length: int | None = None,
    known: Iterable[str] = (),
    known_files: Sequence[Path | str] = (),
    out: Path | str | None = None,
    force: bool = False,
    cores: int | None = None,
) -> "WordsToStudy":
    """The `top` words that are most worth learning, of one `length` or from a `min_length`.

    The `known` words and those in `known_files` are left out, as well as those in the config's
    files. `out` is a `.csv` or `.apkg` file to write the list to. With `force` it may replace
    a file of the user's, though never one that is read.
    """
    from lexigrid.boggle.study import export
    from lexigrid.boggle.study.study_list import choose_words

    if out is not None:
        given = filter(None, [*known_files, boggle.recipe(dice).boards_file])
        inputs = [*word_list.files_read, *map(user_path, given)]
        export.check_file(out, inputs, force)
    edition = edition_to_roll(word_list, boggle, dice, cores)
    learnt = learnt_words(word_list, [*study.known_files, *known_files])
    learnt += map(word_list.fold, split_words([known] if isinstance(known, str) else known))
    chosen = choose_words(
        word_list,
        edition,
        boggle,
        top=top,
        length=length,
        min_length=min_length,
        learnt=learnt,
        untaught=untaught_words(word_list, study),
        threads=threads(cores),
    )
    if out is not None:
        export.write_file(chosen, out)
    return chosen


def scores(
    word_list: WordList,
    settings: BoggleSettings,
    dice: str | None,
    min_length: int,
    cores: int | None = None,
) -> pl.DataFrame:
    """The workflow's scores.parquet, by its stages in memory. `min_length` is the report's."""
    from lexigrid.boggle.odds.exact import count_odds
    from lexigrid.boggle.odds.planted import plant_words
    from lexigrid.boggle.odds.proofs import prove_ranks

    boards, tolerance = settings.sample_size, settings.tolerance
    sampled = sample(word_list, settings, dice, boards=boards, cores=cores)
    words, edition = word_list.words["word"], sampled.edition
    exact = count_odds(words, edition, None)
    planted = plant_words(words, exact, edition, tolerance, settings.seed, threads(cores))
    proofs = prove_ranks(exact, planted, edition, settings.prove, min_length, None)
    ranking = rank_words(
        sampled.odds,
        exact,
        planted,
        proofs,
        edition,
        boards=boards,
        alpha=settings.alpha,
        tolerance=tolerance,
        min_length=min_length,
    )
    return score_words(ranking.odds, word_list.frequencies, boards)


def dice(
    word_list: WordList,
    settings: BoggleSettings,
    size: int | str = USUAL_SIZE,
    *,
    seed: int | None = None,
    cores: int | None = None,
) -> Design:
    """Design dice for a board of a size such as `5` or `4x5`, and words of 3 letters or more."""
    match = re.fullmatch(r"(\d{1,6})(?:\s*[xX×]\s*(\d{1,6}))?", str(size).strip())
    if not match:
        raise InputError(f"'{size}' is not a size. Write it like 4x4, with the rows first.")
    given = {"rows": match[1], "columns": match[2] or match[1], "dice": DESIGNED}
    edition = EditionSettings.parse(given, "size").edition(DESIGNED)
    seed = settings.chosen_seed(seed)
    return design(
        word_list.words, edition.shape, edition.shortest, seed, threads(cores), word_list.note
    )


def _hidden(word_list: WordList) -> pl.Series:
    return offensive_filter(word_list.settings.offensive, word_list.letters)


def _familiar(word_list: WordList, min_zipf: float | None) -> pl.Expr:
    """Whether each of the words is common enough."""
    if min_zipf is None:
        return pl.repeat(True, pl.len())
    within(min_zipf, 0, MOST_ZIPF, "the least Zipf value")
    return pl.lit(word_list.zipf["zipf"] >= min_zipf)
