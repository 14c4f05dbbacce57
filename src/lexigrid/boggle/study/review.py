"""Mark the words that a player wrote down in a game."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from lexigrid.boggle.game.dice import Edition
from lexigrid.boggle.game.notation import Board, typed_letters
from lexigrid.boggle.settings import BoggleSettings
from lexigrid.boggle.solver.one_board import solve
from lexigrid.boggle.study.ranking import learnt_words, rated_words, untaught_words
from lexigrid.boggle.study.settings import StudySettings
from lexigrid.compiled.cores import threads
from lexigrid.lexicon.cleaned import Lexicon
from lexigrid.lexicon.tasks import WordList
from lexigrid.lexicon.word_files import game_notes


@dataclass(frozen=True)
class Review:
    """One game. A word that was written twice counts once."""

    found: pl.DataFrame
    """word and points of the right words, in the order that they were written."""
    wrong: pl.DataFrame
    """word and reason, in that order too."""
    missed: pl.DataFrame
    """word, points, probability, known and value; best to learn first. Words that the player knows
    already come after the others, and scraps and hidden words last."""

    @property
    def score(self) -> int:
        return int(self.found["points"].sum())

    @property
    def best_score(self) -> int:
        """The score of all the board's words."""
        return self.score + int(self.missed["points"].sum())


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
        found, notes = game_notes(found, word_list.letters.language)
        word_list.note(*notes)
    typed = split_words([found] if isinstance(found, str) else found)
    folded = (typed_letters(word, edition, word_list.fold) for word in typed)
    written = pl.Series("word", folded, pl.String).unique(maintain_order=True).to_frame()
    on_board = solve(board, word_list.words, edition)["word", "points"]
    wrong = written.join(on_board, "word", "anti", maintain_order="left")["word"].to_list()

    missed = rated_words(word_list).join(on_board.join(written, "word", "anti"), "word", "semi")
    word = pl.col("word")
    missed = valued(missed, edition, boggle, threads(cores)).sort(
        word.is_in(untaught_words(word_list, study).implode()),
        word.is_in(learnt_words(word_list, study.known_files)),
        -pl.col("value"),
        -pl.col("points") * (1 - pl.col("known")),  # For a board that these dice cannot roll.
        word,
    )
    return Review(
        written.join(on_board, "word", maintain_order="left"),
        why_wrong(wrong, board, edition, word_list.lexicon),
        missed["word", "points", "probability", "known", "value"],
    )


def split_words(texts: Iterable[str]) -> list[str]:
    """Without quotes, full stops, and the bullets or numbers of a list."""
    pieces = (piece for text in texts for piece in re.split(r"[\s,;]+", text))
    words = (piece.strip("\"'“”‘’.[]") for piece in pieces)  # noqa: RUF001
    return [word for word in words if not re.fullmatch(r"[\d\W]*", word)]


def why_wrong(words: list[str], board: Board, edition: Edition, lexicon: Lexicon) -> pl.DataFrame:
    """word and reason, for folded words that are not among the board's."""
    listed = set(lexicon.words.filter(pl.col("word").is_in(words))["word"])
    entries = lexicon.letters.fold_all(lexicon.rejected["entry"])
    dropped = lexicon.rejected.with_columns(entry=entries).filter(pl.col("entry").is_in(words))
    dropped_as = dict(dropped["entry", "reason"].reverse().rows())
    letters = Counter("".join(face for row in board for face in row))

    def reason(word: str) -> str:
        if len(word) < edition.shortest:
            return f"too short: a word needs {edition.shortest} letters"
        if word not in listed:
            why = f" (dropped from it: {dropped_as[word]})" if word in dropped_as else ""
            return f"not in the dictionary{why}"
        if lacking := next(iter(Counter(word) - letters), None):
            amount = f"only {letters[lacking]}" if letters[lacking] else "no"
            return f"not on the board, which has {amount} '{lacking}'"
        return "not on the board: no path joins its letters"

    return pl.DataFrame(
        {"word": words, "reason": list(map(reason, words))},
        {"word": pl.String, "reason": pl.String},
    )
