"""The page about a dictionary: what was read, what was dropped, and the lengths of its words."""

from lexigrid.lexicon.languages import ENGLISH, language_name
from lexigrid.lexicon.slices import totals
from lexigrid.report import credits
from lexigrid.report.columns import LENGTH, WORD, definition_column
from lexigrid.report.parts import Table
from lexigrid.report.results import DictionaryResults
from lexigrid.report.site import Page, Row
from lexigrid.report.word_list import dropped, lengths
from lexigrid.report.word_list.overlaps import overlaps
from lexigrid.report.word_list.search import search_parts
from lexigrid.report.wording import counted, listed

LONGEST_WORDS = 15


def dictionary_page(results: DictionaryResults) -> Page:
    words, hidden_texts = results.words, results.meanings.hidden_texts
    about, total = words.about, totals(words.table).row(0, named=True)
    english = about["language"] == ENGLISH
    shared, groups = overlaps(results.membership, {words.name: words, **results.others})
    sections = [
        dropped.what_was_dropped(about["entries"], total["words"], results.rejected, hidden_texts),
        lengths.word_lengths(words.table, total, english),
        lengths.affixes(words),
        shared,
    ]
    content = {
        "facts": _facts(about, words.corpus),
        "guesses": [*about["guesses"], *words.corpus["guesses"]],
        "english": english,
        "longest": _longest(results),
        "comparisons": {
            name: overlap.sum().row(0, named=True) for name, overlap in results.overlaps.items()
        },
        "hidden_words": len(words.hidden),
        "hidden_entries": int(results.rejected["entry"].is_in(hidden_texts.implode()).sum()),
        **{name: part for _, parts in sections for name, part in parts.items()},
    }
    return Page(
        "dictionary.html",
        "Dictionary",
        [finding for found, _ in sections for finding in found],
        content,
        [
            words.corpus["credit"],
            *(other.about["credit"] for other in results.others.values()),
            *credits.of_meanings(results.meanings.sources),
        ],
        {**search_parts(results), "overlaps": groups},
    )


def _facts(about: Row, corpus: Row) -> dict[str, str]:
    accents = "Ignored, so that é is played as e" if about["fold_accents"] else "Kept as they are"
    if about["fold_accents"] and about["keep_letters"]:
        accents += f", apart from {listed(about['keep_letters'])}"
    encoding = f", in {about['encoding'].upper()}" if about["encoding"] else ""
    stems = "no stemmer" if corpus["stemmer"] == "none" else f"{corpus['stemmer'].title()} stems"
    facts = {
        "File": about["file"],
        "Read as": about["format"][0].upper() + about["format"][1:] + encoding,
        "Language": language_name(about["language"]),
        "Alphabet": f"{' '.join(about['alphabet'])} ({counted(len(about['alphabet']), 'letter')})",
        "Accents": accents,
        "Capitals": "Mark names" if about["capitals_mark_names"] else "Do not mark names",
        "Frequencies": f"{corpus['name']}, with {stems}",
    }
    if about["added"]:
        facts["Added"] = f"{counted(about['added'], 'word')} from the settings"
    return facts


def _longest(results: DictionaryResults) -> Table:
    words = results.words.visible(results.words.table["word", "length"])
    longest = words.sort("length", "word", descending=[True, False]).head(LONGEST_WORDS)
    rows = results.words.for_people(longest, results.meanings)
    columns = [WORD, LENGTH, *definition_column(rows)]
    return Table("longest", "The longest words", rows, columns, out_of=len(words))
