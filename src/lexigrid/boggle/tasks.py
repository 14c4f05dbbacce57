"""Boggle's front door: what the commands, the workflow's scripts and the API call.

A task named for a command takes a WordList and the settings, which fill in what is not given. The
others are the workflow's stages, and take tables. Kernels are imported by the tasks that run them.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import polars as pl

from lexigrid.boggle.board_tasks import Best, Solution, best, find_best, roll, solve
from lexigrid.boggle.design.board_orders import GaveUpError, Rolled, WordRange
from lexigrid.boggle.design.dice import Design, design
from lexigrid.boggle.game.dice import Edition
from lexigrid.boggle.game.face_trie import face_trie
from lexigrid.boggle.game.letters import lacking_letters
from lexigrid.boggle.game.notation import Typed
from lexigrid.boggle.game.recipes import DESIGNED, EditionSettings, Recipe
from lexigrid.boggle.named_editions import choose_edition, edition_to_roll, make_edition
from lexigrid.boggle.odds import statistics
from lexigrid.boggle.odds.tasks import count_odds, odds, plant_words, prove_ranks, rank_words
from lexigrid.boggle.settings import BoggleSettings, within
from lexigrid.boggle.solver.one_board import with_spellings
from lexigrid.boggle.study.tasks import (
    STEPS,
    Review,
    StudyList,
    companion_odds,
    family_odds,
    gains,
    rank_study,
    rate_words,
    review_game,
    score_words,
    study_list,
)
from lexigrid.compiled.cores import threads
from lexigrid.errors import InputError
from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.tasks import WordList
from lexigrid.lexicon.trie import Trie

if TYPE_CHECKING:
    from lexigrid.boggle.odds.samples import Sample

__all__ = [
    "STEPS",
    "Best",
    "Design",
    "GaveUpError",
    "Merged",
    "Review",
    "Rolled",
    "Sampled",
    "Solution",
    "StudyList",
    "Typed",
    "WordRange",
    "best",
    "choose_edition",
    "companion_odds",
    "design",
    "dice",
    "family_odds",
    "find_best",
    "gains",
    "lacking_letters",
    "merge_shards",
    "note_editions",
    "odds",
    "prepare_edition",
    "rank_study",
    "rate_words",
    "review_game",
    "roll",
    "sample",
    "sample_shard",
    "score_words",
    "scores",
    "solve",
    "study_list",
]

USUAL_BOARDS = 100_000
USUAL_TOP = 10
USUAL_SIZE = "4x4"
MOST_BOARDS = 10**13
"""As in the config. The workflow suits large samples better, since it keeps its shards."""


@dataclass(frozen=True)
class Merged:
    """What a sample of boards says. Every `low` and `high` is of a 95% interval."""

    odds: pl.DataFrame
    """word, length, boards_with_word, probability, low, high and method; likeliest first."""
    distributions: pl.DataFrame
    """measure (words, long_words or points), value, and the boards that have it."""
    summary: pl.DataFrame
    """measure, boards, minimum, median, mean, low, high and maximum."""
    vowels: pl.DataFrame
    """The same, for the boards with each number of `vowels`."""


@dataclass(frozen=True)
class Sampled(Merged):
    edition: Edition
    shortest: int
    top: pl.DataFrame
    """The first rows of `odds` with `shortest` letters or more, and their `spelling`."""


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

    within(boards, 1, MOST_BOARDS, "the number of boards")
    within(top, 0, 10**9, "the number of top words")
    words, edition = word_list.words, edition_to_roll(word_list, settings, dice, cores)
    trie, seed = face_trie(words["word"], edition), settings.chosen_seed(seed)
    found = sample_in_threads(trie, words, edition, seed, boards, threads(cores))
    merged = merge_shards(words, edition, [found.counts], [found.tallies])
    shortest = max(LONG_WORD, edition.shortest)
    seen = merged.odds.filter(pl.col("length") >= shortest, pl.col("boards_with_word") > 0)
    likeliest = with_spellings(seen.head(top), words)
    return Sampled(**vars(merged), edition=edition, shortest=shortest, top=likeliest)


def scores(
    word_list: WordList,
    settings: BoggleSettings,
    dice: str | None,
    min_length: int,
    cores: int | None = None,
) -> pl.DataFrame:
    """The workflow's scores.parquet, by its stages in memory. `min_length` is the report's."""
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


def note_editions(word_list: WordList, settings: BoggleSettings) -> None:
    """Before a run: note any common letters that an edition lacks, and refuse a faulty one."""
    for name in settings.dice:
        if not settings.recipe(name).designed:
            edition_to_roll(word_list, settings, name)


def prepare_edition(
    recipe: Recipe, words: pl.Series, letters: Letters, designed: pl.DataFrame | None = None
) -> tuple[Edition, Trie]:
    """An edition, and the words in its faces. `designed` is a `Design.dice`, if it needs one."""
    edition = make_edition(recipe, words, letters.fold, designed)
    return edition, face_trie(words, edition)


def sample_shard(
    trie: Trie, words: pl.DataFrame, edition: Edition, seed: int, numbers: range
) -> "Sample":
    """Roll and solve the boards with these numbers."""
    from lexigrid.boggle.odds.samples import sample_boards

    return sample_boards(trie, words, edition, seed, numbers)


def merge_shards(
    words: pl.DataFrame,
    edition: Edition,
    counts: Iterable[pl.DataFrame],
    tallies: Iterable[pl.DataFrame],
) -> Merged:
    """Add up the `counts` and the `tallies` of some shards."""
    tally = statistics.add_up(tallies)
    boards = statistics.boards_in(tally)
    return Merged(
        statistics.sampled_odds(words, statistics.add_up(counts), boards, edition.shortest),
        statistics.distributions(tally),
        statistics.summarise(tally),
        statistics.summarise(tally, "vowels"),
    )
