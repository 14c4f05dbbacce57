import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexigrid.errors import DamageError
from lexigrid.lexicon.alphabet import alphabet_of, encode
from lexigrid.lexicon.trie import NO_WORD, Trie, build_trie


def contents(trie, alphabet, node=0, text=""):
    if trie.word[node] != NO_WORD:
        yield text, trie.word[node]
    letters = [letter for i, letter in enumerate(alphabet) if int(trie.mask[node]) >> i & 1]
    for offset, letter in enumerate(letters):
        yield from contents(trie, alphabet, trie.first[node] + offset, text + letter)


@given(st.lists(st.text("abñяz", min_size=1, max_size=6), unique=True))
def test_a_stored_trie_holds_exactly_its_words(words):
    series = pl.Series(words, dtype=pl.String)
    alphabet = alphabet_of(series)
    trie = Trie.from_table(build_trie(encode(series, alphabet)).to_table(), len(words))
    assert dict(contents(trie, alphabet)) == {word: i for i, word in enumerate(words)}


@pytest.mark.parametrize("column", ["mask", "first", "word"])
def test_a_trie_that_could_lead_a_kernel_astray_is_refused(column):
    table = build_trie(encode(pl.Series(["ab", "b"]), "ab")).to_table()
    with pytest.raises(DamageError):
        Trie.from_table(table.with_columns(pl.col(column) + 7), 2)
