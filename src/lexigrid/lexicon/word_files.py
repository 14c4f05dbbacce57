"""Read a user's own file of words, such as those to ban, or those that they found on a board."""

from pathlib import Path

from lexigrid.lexicon.formats.entries import read_entries
from lexigrid.lexicon.formats.reading import Reading, shown
from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.playable import PUNCTUATION
from lexigrid.lexicon.sources import existing_file


def folded_words(path: Path | str, letters: Letters) -> tuple[list[str], list[str]]:
    """The file's words in their order, each once, and what was guessed in reading it.

    No entry is judged: `Paris` is paris, and `ice cream` is icecream, as a grid would hold them.
    """
    reading = Reading(existing_file(str(path)), is_typed=True, language=letters.language)
    entries = read_entries(reading).table["entry"]
    for phrase in entries.filter(entries.str.contains(" ")).head(1):
        reading.guess(f"Took each line with a space, such as {shown(phrase)}, as one word.")
    words = letters.fold_all(entries).str.replace_all(PUNCTUATION, "").unique(maintain_order=True)
    words = words.filter(words != "")
    dropped = len(entries) - len(words)
    count = f"Kept {len(words):,} of {len(entries):,} entries."
    reading.guess(count + (f" Dropped {dropped:,} as repeated or empty." if dropped else ""))
    return words.to_list(), [f"{reading.path.name}: {guess}" for guess in reading.guesses]
