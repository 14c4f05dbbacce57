"""The parts of the word data that describe a dictionary. static/answers.js reads them."""

import polars as pl

from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.meanings.notices import DICTIONARY, GLOSSARY, WORDNET
from lexigrid.lexicon.playable import DUPLICATE
from lexigrid.report.results import DictionaryResults
from lexigrid.report.site import Part
from lexigrid.report.word_data import coded, in_step, key_of, meanings_part, words_part

MOST_DROPPED = 300_000
"""The dropped entries that are stored. More would make the search box slow."""


def search_parts(results: DictionaryResults) -> dict[str, Part]:
    words, about = results.words, results.words.about
    order, key = words.table["word"], key_of(words.table["word"])
    shown = words.visible(results.meanings.shown)
    folds = Letters.of(about).character_map(about["alphabet"])
    withheld = words.visible(results.meanings.table).join(shown, on="word", how="anti")
    named = {WORDNET: "WordNet", DICTIONARY: words.name, GLOSSARY: f"lexigrid’s {GLOSSARY}"}
    source = pl.col("source").replace(named)
    zipf = in_step(order, results.frequencies)["zipf"]
    lost = results.rejected.filter(pl.col("reason") != DUPLICATE).unique().sort("entry", "reason")
    return {
        "words": words_part(words.table, folds, words.hidden, results.adult, results.filter_name),
        "meanings": meanings_part(order, shown.with_columns(source), sorted(withheld["word"])),
        "usage": {"key": key, "zipf": coded(zipf.round(2))},
        "dropped": {
            "key": key,
            "entries": lost["entry"].head(MOST_DROPPED).to_list(),
            "reasons": coded(lost["reason"].head(MOST_DROPPED)),
            "whole": len(lost) <= MOST_DROPPED,
        },
    }
