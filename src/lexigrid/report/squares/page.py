"""The page about word squares: how many there are, the best of them, and a sheet to print."""

from lexigrid.lexicon.childrens_words import childrens_words
from lexigrid.lexicon.languages import ENGLISH
from lexigrid.report.results import SquaresResults
from lexigrid.report.site import Page
from lexigrid.report.squares.cards import Card, best_cards, near_miss_cards
from lexigrid.report.squares.counts import how_many
from lexigrid.report.squares.filters import command_options, filters_in_force
from lexigrid.report.squares.search import grids_within, squares_part
from lexigrid.report.squares.vocabulary import words_needed

RULES = {
    "double": "Every {entry} is a different word. A grid and its mirror image, with across and "
    "down swapped, count once where both fit.",
    "symmetric": "Every {entry} is a word, and each column repeats the row with the same number.",
    "any": "Every {entry} is a word. Words may repeat, and a grid with across and down swapped "
    "counts too.",
}


def squares_page(results: SquaresResults) -> Page:
    words, sizes, search = results.words, results.sizes, results.sizes[0].summary
    unseen = {*results.adult, *words.hidden}
    unfit = {*unseen, *results.family_filter}
    filters = filters_in_force(search)
    only = f", counting only grids {filters}" if filters else ""
    galleries = {one.label: cards for one in sizes if (cards := [*best_cards(one, words, unseen)])}
    misses = [(one, [*near_miss_cards(one, unfit)]) for one in sizes if one.near_misses is not None]
    counts, count_parts = how_many(sizes, only)
    needs, need_parts = words_needed(sizes, results.frequencies["zipf"], only)
    largest = max(galleries, key=lambda size: len("".join(galleries[size][0].rows)), default=None)
    passing = f" that passes the {results.filter_name}" if unseen else ""
    best = [_best(largest, galleries[largest][0], bool(only), passing)] if largest else []

    zipf = dict(results.frequencies["word", "zipf"].iter_rows())
    allowed = zipf.keys() - unseen
    familiar = allowed & childrens_words() if words.about["language"] == ENGLISH else set()
    for_class = {
        one.label: grids for one in sizes if (grids := grids_within(one, familiar or allowed, zipf))
    }
    blocks = "#" in (search["template"] or "")
    content = {
        **count_parts,
        **need_parts,
        "rule": RULES[search["mode"]].format(
            entry="run of letters, across and down," if blocks else "row and column"
        ),
        "galleries": galleries,
        "near_misses": misses,
        "printable": bool(galleries) or any(cards for _, cards in misses),
        "only": only,
        "filtered": bool(unseen),
        "filter_name": results.filter_name,
        "unproved": [size for size, cards in galleries.items() if not all(c.proved for c in cards)],
        "familiar": familiar,
        "class_sizes": list(for_class),
        "options": command_options(search),
        "options_at": lambda floor: command_options({**search, "min_zipf": floor or None}),
        "example": sizes[0],
    }
    return Page(
        "squares.html",
        "Word squares",
        [*counts, *best, *needs],
        content,
        [words.corpus["credit"]],
        {"squares": squares_part(results, unseen, for_class, familiar)},
        picture=galleries[largest][0].rows if largest else (),
    )


def _best(size: str, card: Card, constrained: bool, passing: str) -> str:
    found = "" if card.proved else " found"
    such = "such " if constrained else ""
    return f"The best {such}{size}{found}{passing} is {' / '.join(card.rows)}."
