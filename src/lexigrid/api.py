"""The Python API, for notebooks. Bad input raises InputError.

Each method calls the same task as its command does, so the two have the same defaults.
"""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Unpack

import polars as pl

from lexigrid.boggle import tasks as boggle
from lexigrid.boggle.tasks import Typed, WordRange
from lexigrid.compiled.cores import threads
from lexigrid.config import Config, overridden, read_config
from lexigrid.errors import InputError
from lexigrid.forks import fork_safe
from lexigrid.lexicon import given_words
from lexigrid.lexicon import tasks as lexicon
from lexigrid.lexicon.meanings.tasks import define
from lexigrid.lexicon.sources import Source, find_source
from lexigrid.pipeline.tasks import clean, init, run, status
from lexigrid.puzzles import tasks as puzzles
from lexigrid.puzzles.destination import Published
from lexigrid.puzzles.tasks import Options
from lexigrid.results import Results, load_results
from lexigrid.squares import tasks as squares
from lexigrid.squares.tasks import Constraints, Size

__all__ = [
    "Constraints",
    "Dictionary",
    "Results",
    "clean",
    "init",
    "load_dictionary",
    "load_results",
    "run",
    "status",
]


class Dictionary:
    """A cleaned dictionary, from `load_dictionary`."""

    def __init__(self, source: Source, config: Config, cores: int | None = None) -> None:
        if cores is not None and cores < 1:
            raise InputError(f"cores is {cores}, and must be at least 1.")
        self._config, self._cores = config, threads(cores)
        self._list = lexicon.open_source(source, config)
        self.name: str = source.name
        self.words: pl.DataFrame = self._list.words
        """word, length, cheap, definition, spelling, score, affix and base, sorted by word."""
        self.rejected: pl.DataFrame = self._list.lexicon.rejected
        """entry and reason."""
        self.guesses: list[str] = self._list.lexicon.guesses
        """What was guessed in reading the file."""
        self.notes: list[str] = self._list.notes
        """All that the commands would have said on standard error so far."""

    def __repr__(self) -> str:
        return f"<Dictionary {self.name}: {len(self.words):,} words>"

    @fork_safe
    def frequencies(self) -> pl.DataFrame:
        """word, zipf, stem, and the stem's frequency."""
        return self._list.frequencies

    @fork_safe
    def define(self, words: str | Iterable[str]) -> pl.DataFrame:
        """word, meaning and source. The meaning is null if there is none."""
        return define([words] if isinstance(words, str) else words, self._list)

    @fork_safe
    def compare(self, other: "Dictionary") -> lexicon.ListComparison:
        """The words that only one of the two has, and the overlap at each length."""
        return lexicon.compare(self._list, _list_of(other))

    @fork_safe
    def membership(self, *others: "Dictionary") -> pl.DataFrame:
        """word, and a Boolean column for this dictionary and for each of the others, by name."""
        return lexicon.membership_of([self._list, *map(_list_of, others)])

    @fork_safe
    def solve(
        self,
        board: Typed,
        dice: str | None = None,
        *,
        shortest: int | None = None,
        min_zipf: float | None = None,
        meanings: bool = False,
    ) -> pl.DataFrame:
        """word, length and points of each word on `"pers/latg/sine/ters"`, or on a list of rows.

        Without `dice`, the rules are those of the first edition that has the board's shape.
        """
        found = self._solve(board, dice, shortest=shortest, min_zipf=min_zipf, meanings=meanings)
        return found.words.drop("spelling")

    @fork_safe
    def path(self, board: Typed, word: str, dice: str | None = None) -> list[tuple[int, int]]:
        """The row and column, from 0, of each cell of one path that spells a word."""
        return self._solve(board, dice, path=word).path or []

    @fork_safe
    def review(
        self,
        board: Typed,
        found: Path | Iterable[str],
        dice: str | None = None,
        *,
        shortest: int | None = None,
        min_zipf: float | None = None,
    ) -> boggle.Review:
        """Mark a game. `found` is the player's words, or the Path of a file of them."""
        review = self._solve(board, dice, found=found, shortest=shortest, min_zipf=min_zipf).review
        assert review is not None
        return review

    @fork_safe
    def odds(
        self,
        words: str | Iterable[str],
        dice: str | None = None,
        *,
        tolerance: float | None = None,
        seed: int | None = None,
        exact: bool = False,
        meanings: bool = False,
    ) -> pl.DataFrame:
        """word, probability, low, high, method, fraction and reason, for any strings of letters."""
        return boggle.odds(
            self._list,
            self._config.boggle,
            words,
            dice,
            tolerance=tolerance,
            seed=seed,
            exact=exact,
            meanings=meanings,
            cores=self._cores,
        )

    @fork_safe
    def sample(
        self,
        boards: int = boggle.USUAL_BOARDS,
        dice: str | None = None,
        *,
        seed: int | None = None,
        top: int = boggle.USUAL_TOP,
    ) -> boggle.Sampled:
        """Roll boards, and count the words on them."""
        settings, cores = self._config.boggle, self._cores
        return boggle.sample(
            self._list, settings, dice, boards=boards, seed=seed, top=top, cores=cores
        )

    @fork_safe
    def scores(self, dice: str | None = None) -> pl.DataFrame:
        """The workflow's scores.parquet, by tf-idf. It takes as long as the stages behind it."""
        length = self._config.report.min_length
        return boggle.scores(self._list, self._config.boggle, dice, length, self._cores)

    @fork_safe
    def study(
        self,
        top: int = boggle.STUDY_TOP,
        dice: str | None = None,
        *,
        length: int | None = None,
        min_length: int | None = None,
        known: Iterable[str] = (),
        known_files: Sequence[Path | str] = (),
        out: Path | str | None = None,
        force: bool = False,
    ) -> pl.DataFrame:
        """The words most worth learning. `out` is a .csv or an .apkg file to write them to."""
        return boggle.study_list(
            self._list,
            self._config.boggle,
            self._config.study,
            dice=dice,
            top=top,
            length=length,
            min_length=min_length,
            known=known,
            known_files=known_files,
            out=out,
            force=force,
            cores=self._cores,
        ).words

    @fork_safe
    def best_board(
        self,
        dice: str | None = None,
        *,
        rollable: bool | None = None,
        effort: int | None = None,
        seed: int | None = None,
    ) -> boggle.BestBoards:
        """The board with the most points that a search finds, and the best that the dice roll."""
        settings, cores = self._config.boggle, self._cores
        return boggle.best(
            self._list, settings, dice, rollable=rollable, effort=effort, seed=seed, cores=cores
        )

    @fork_safe
    def roll(
        self,
        count: int = 1,
        dice: str | None = None,
        *,
        seed: int | None = None,
        words: WordRange | None = None,
        with_words: str | Sequence[str] = (),
        no_dead_cells: bool = False,
        min_zipf: float | None = None,
        any_letters: bool = False,
        effort: int | None = None,
        out: Path | str | None = None,
        force: bool = False,
    ) -> pl.DataFrame:
        """board, faces, words and score. `out` is a PDF to print them to."""
        if out is not None:
            from lexigrid.puzzles.pdf import boards as sheets

            sheets.check_sheet(out, count, self._list.files_read, force)
        rolled = boggle.roll(
            self._list,
            self._config.boggle,
            dice,
            count=count,
            seed=seed,
            words=words,
            with_words=with_words,
            no_dead_cells=no_dead_cells,
            min_zipf=min_zipf,
            any_letters=any_letters,
            effort=effort,
        )
        if out is not None:
            sheets.print_boards(rolled, out, self._config.puzzles.paper)
        return rolled.boards

    @fork_safe
    def design_dice(
        self, size: int | str = boggle.USUAL_SIZE, *, seed: int | None = None
    ) -> boggle.Design:
        """Dice that suit this dictionary, with config to paste and a comparison."""
        return boggle.dice(self._list, self._config.boggle, size, seed=seed, cores=self._cores)

    @fork_safe
    def squares(
        self,
        size: Size = None,
        *,
        limit: int | None = None,
        shuffle: int | None = None,
        **constraints: Unpack[Constraints],
    ) -> pl.DataFrame:
        """row_1, row_2, … of every grid, or of the first `limit`. `size` is `5` or `"5x6"`."""
        settings, cores = self._config.squares, self._cores
        return squares.list_grids(
            self._list, settings, size, limit=limit, shuffle=shuffle, threads=cores, **constraints
        )

    @fork_safe
    def count_squares(self, size: Size = None, **constraints: Unpack[Constraints]) -> int:
        """The number of grids, without holding them."""
        settings, cores = self._config.squares, self._cores
        return squares.count_grids(self._list, settings, size, threads=cores, **constraints)

    @fork_safe
    def best_squares(
        self,
        size: Size = None,
        count: int = 10,
        *,
        effort: float | None = None,
        **constraints: Unpack[Constraints],
    ) -> pl.DataFrame:
        """The grids of the best words: rank, row_1, …, words, zipf, rarest and more."""
        settings, cores = self._config.squares, self._cores
        return squares.best_grids(
            self._list, settings, size, count, effort=effort, threads=cores, **constraints
        )

    @fork_safe
    def near_misses(
        self, size: Size = None, count: int = 10, **constraints: Unpack[Constraints]
    ) -> pl.DataFrame:
        """Missing words that would each complete a grid: rank, missing, zipf, grids, row_1, …."""
        settings, cores = self._config.squares, self._cores
        return squares.near_misses(self._list, settings, size, count, threads=cores, **constraints)

    @fork_safe
    def puzzles(
        self, size: Size = None, *, out: Path | str, **options: Unpack[Options]
    ) -> Published:
        """Make a batch of puzzles, and write their files in the folder `out`."""
        return puzzles.publish_puzzles(self._list, self._config.puzzles, size, out, **options)

    def _solve(self, board: Typed, dice: str | None, **options: Any) -> boggle.Solution:
        config = self._config
        return boggle.solve(self._list, config.boggle, board, dice, study=config.study, **options)


def _list_of(other: Dictionary) -> lexicon.WordList:
    if not isinstance(other, Dictionary):
        raise InputError(
            f"{other!r:.50} is not a loaded dictionary. Give what `load_dictionary` returns, "
            "as one argument for each."
        )
    return other._list


def load_dictionary(
    dictionary: str | PathLike[str] | Iterable[str | None] | None = None,
    *,
    name: str | None = None,
    language: str | None = None,
    config: Mapping[str, Any] | None = None,
    cores: int | None = None,
) -> Dictionary:
    """Load `en_us`, `enable`, a name from the config's `dictionaries`, a file, or words.

    Words are any iterable of strings, such as a list or a Polars column. They are cleaned as a
    file's are, and `name` is what results and the config's `dictionaries` call them.

    Settings come from this folder's config/config.yaml if there is one, and then from `config`,
    which takes the same keys. Searches use `cores` threads: by default, one for every core.
    """
    if dictionary is None or isinstance(dictionary, str | PathLike):
        if name is not None:
            raise InputError("name is for a list of words. Name a file under `dictionaries`.")
        choice = None if dictionary is None else fspath(dictionary)
        return _load(choice, None, language, config or {}, cores)
    return _load(name, given_words.listed(dictionary), language, config or {}, cores)


@fork_safe
def _load(
    choice: str | None,
    words: list[str] | None,
    language: str | None,
    config: Mapping[str, Any],
    cores: int | None,
) -> Dictionary:
    settings = Config.parse(overridden(read_config(), config))
    if words is not None:
        settings, choice = given_words.with_words(settings, words, choice)
    choice = settings.dictionary if choice is None else choice
    settings = settings.with_language(choice, language, "language")
    return Dictionary(find_source(choice, settings), settings, cores)
