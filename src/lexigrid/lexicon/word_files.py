"""Read a user's own file of words, such as those to ban, or those that they found on a board."""

import re
from pathlib import Path

from lexigrid.lexicon.formats.anki import HEADING
from lexigrid.lexicon.formats.columns import WORD_NAMES, plain_name
from lexigrid.lexicon.formats.entries import read_entries
from lexigrid.lexicon.formats.reading import Reading, shown
from lexigrid.lexicon.formats.text import to_utf8
from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.playable import PUNCTUATION
from lexigrid.lexicon.sources import existing_file

REMARK = r" +\(.*\)$"
"""As in `erst (adv.)`."""
TABLE_FILES = (".xlsx", ".parquet", ".json", ".jsonl", ".gz", ".zip")
MOST_BYTES_A_GAME = 2**20


def folded_words(path: Path | str, letters: Letters) -> tuple[list[str], list[str]]:
    """The file's words in their order, each once, and what was guessed in reading it.

    No entry is judged: `Paris` is paris, and `ice cream` is icecream, as a grid would hold them.
    """
    reading = Reading(existing_file(str(path)), is_typed=True, language=letters.language)
    entries = read_entries(reading).table["entry"].str.replace(REMARK, "")
    if reading.form.endswith("one entry a line"):
        entries = entries.str.extract_all(r"[^,\s][^,]*").explode().drop_nulls()
    for phrase in entries.filter(entries.str.contains(" ")).head(1):
        reading.guess(f"Took each line with a space, such as {shown(phrase)}, as one word.")
    words = letters.fold_all(entries).str.replace_all(PUNCTUATION, "").unique(maintain_order=True)
    words = words.filter(words != "")
    dropped = len(entries) - len(words)
    count = f"Kept {len(words):,} of {len(entries):,} entries."
    reading.guess(count + (f" Dropped {dropped:,} as repeated or empty." if dropped else ""))
    return words.to_list(), [f"{reading.path.name}: {guess}" for guess in reading.guesses]


def game_notes(path: Path | str, language: str | None) -> tuple[list[str], list[str]]:
    """The text of a player's notes, or the word column of their table, and what was guessed."""
    reading = Reading(
        existing_file(str(path), "file of found words"), is_typed=True, language=language
    )
    if reading.path.stat().st_size > MOST_BYTES_A_GAME:
        reading.refuse("it is too large to be one game. Give the words that you found, as text.")
    suffix = reading.path.suffix.lower()
    text = b"" if suffix in TABLE_FILES else to_utf8(reading.path.read_bytes(), reading)
    names = {plain_name(cell) for cell in re.split("[\t,;]", text.partition(b"\n")[0].decode())}
    has_header = suffix in (".csv", ".tsv") and names & WORD_NAMES
    if suffix in TABLE_FILES or has_header or HEADING.match(text):
        texts = read_entries(reading).table["entry"].to_list()
    else:
        texts = [text.decode()]
    return texts, [f"{reading.path.name}: {guess}" for guess in reading.guesses]
