"""From an edition's name in the config to an edition that can be played."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import polars as pl

from lexigrid.boggle.design.dice import design, with_designed_dice
from lexigrid.boggle.game.dice import Edition
from lexigrid.boggle.game.drawn_letters import fitted_weights
from lexigrid.boggle.game.editions import whole_weights
from lexigrid.boggle.game.letters import by_frequency, lacking_letters
from lexigrid.boggle.game.played import count_faces
from lexigrid.boggle.game.recipes import EditionRecipe
from lexigrid.boggle.settings import BoggleSettings
from lexigrid.boggle.solver.directions import two_way_trie
from lexigrid.compiled.cores import threads
from lexigrid.lexicon.cleaned import Lexicon
from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.tasks import WordList
from lexigrid.lexicon.trie import Trie
from lexigrid.plurals import counted


def choose_edition(
    lexicon: Lexicon,
    settings: BoggleSettings,
    dice: str | None = None,
    cores: int | None = None,
    tell: Callable[[str], None] | None = None,
) -> Edition:
    """The edition called `dice`, or the config's first. Designing dice takes a while, once."""
    recipe = settings.recipe(dice)
    words, designed = lexicon.words, None
    if recipe.designed:
        board = recipe.edition()
        made = design(words, board.shape, board.shortest, settings.seed, threads(cores), tell)
        designed = made.dice
    return make_edition(recipe, words["word"], lexicon.letters, designed)


def edition_to_roll(
    word_list: WordList, settings: BoggleSettings, dice: str | None = None, cores: int | None = None
) -> Edition:
    """`choose_edition`, with notes on where its letters come from and on any that it lacks."""
    edition = choose_edition(word_list.lexicon, settings, dice, cores, word_list.note)
    word_list.note(*filter(None, [edition.note, lacking_letters(word_list.words["word"], edition)]))
    return edition


def make_edition(
    recipe: EditionRecipe, words: pl.Series, letters: Letters, designed: pl.DataFrame | None = None
) -> Edition:
    """The recipe's edition for these words. `designed` is a `Design.dice`, if it needs one."""
    edition = recipe.edition(letters.fold)
    most = edition.most_of_a_letter
    if designed is not None:
        return with_designed_dice(edition, designed)
    if recipe.from_dictionary:
        note = "Each cell is drawn by how often the dictionary's words use its letter."
        return replace(by_frequency(words, edition, most), note=note)
    if recipe.boards_file:
        faces, boards = count_faces(recipe.boards_file, edition, letters)
        weights = fitted_weights(faces, edition) if most else whole_weights(faces)
        source = f"{counted(boards, 'board')} in {Path(recipe.boards_file).name}"
        note = f"The letter weights are {'fitted to' if most else 'counted from'} {source}."
        return replace(edition.with_letters(weights, most), note=note)
    return edition


def note_editions(word_list: WordList, settings: BoggleSettings) -> None:
    """Before a run: note any common letters that an edition lacks, and refuse a faulty one."""
    for name in settings.dice:
        if not settings.recipe(name).designed:
            edition_to_roll(word_list, settings, name)


def prepare_edition(
    recipe: EditionRecipe, words: pl.Series, letters: Letters, designed: pl.DataFrame | None = None
) -> tuple[Edition, Trie]:
    """An edition, and the words in its faces. `designed` is a `Design.dice`, if it needs one."""
    edition = make_edition(recipe, words, letters, designed)
    return edition, two_way_trie(words, edition)
