"""The command for word squares and grids with blocks."""

import sys
from collections.abc import Iterable
from contextlib import closing
from typing import TYPE_CHECKING, Annotated, Any

import typer

from lexigrid.commands.options import Cores, Dictionary, Language, open_words, say, say_json, tell
from lexigrid.compiled.cores import threads
from lexigrid.errors import InputError
from lexigrid.plurals import counted

if TYPE_CHECKING:
    import polars as pl

app = typer.Typer()

MOST = 10**18
ROWS = r"^row_\d+$"


@app.command()
def squares(
    size: Annotated[
        str | None,
        typer.Argument(help="5 for a square; 5x6 for 5 rows of 6. By default, the template's."),
    ] = None,
    mode: Annotated[str | None, typer.Option(help="double, symmetric or any.")] = None,
    template: Annotated[
        str | None,
        typer.Option(
            help="Rows joined by /, with . for a free cell and # for a block. "
            "Or a text, .puz or .ipuz file."
        ),
    ] = None,
    word: Annotated[
        list[str] | None, typer.Option(help="A word that must be in the grid. May be repeated.")
    ] = None,
    ban: Annotated[
        list[str] | None,
        typer.Option(help="Words to leave out, joined by commas, or a file. May be repeated."),
    ] = None,
    min_zipf: Annotated[
        float | None, typer.Option(min=0, max=9, help="Only words at least this familiar.")
    ] = None,
    commonest: Annotated[
        int | None, typer.Option(min=1, max=MOST, help="Only this many words of each length.")
    ] = None,
    cheap: Annotated[
        bool | None,
        typer.Option("--cheap/--no-cheap", help="Allow a shorter word plus an affix."),
    ] = None,
    count: Annotated[bool, typer.Option("--count", help="Print only the number.")] = False,
    best: Annotated[
        int | None,
        typer.Option(min=1, max=1000, help="Print this many of the best scored or most familiar."),
    ] = None,
    limit: Annotated[
        int | None, typer.Option(min=1, max=MOST, help="Stop after this many.")
    ] = None,
    shuffle: Annotated[
        int | None,
        typer.Option(min=0, metavar="SEED", help="Begin with random grids that all differ."),
    ] = None,
    grids: Annotated[
        bool | None,
        typer.Option("--grids/--lines", help="By default, grids on a terminal, lines in a pipe."),
    ] = None,
    dictionary: Dictionary = None,
    language: Language = None,
    cores: Cores = None,
    family: Annotated[
        bool | None,
        typer.Option("--family/--no-family", help="Leave out words that are unfit for children."),
    ] = None,
    effort: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", help="How hard --best tries where proof is out of reach."),
    ] = None,
    near_misses: Annotated[
        int | None,
        typer.Option(
            min=1, metavar="K", help="Print K missing words that would each complete a grid."
        ),
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print one line of JSON for each result.")
    ] = False,
) -> None:
    """Find word squares, and fill grids with blocks. Defaults are the config's `squares`."""
    from lexigrid.squares import tasks
    from lexigrid.squares.query.query import Query

    if near_misses and (best or count or limit or shuffle is not None):
        raise InputError("--near-misses cannot go with --best, --count, --limit or --shuffle.")
    if as_json and grids is not None:
        raise InputError("--json cannot go with --grids or --lines.")
    if best and (count or limit or shuffle):
        raise InputError("--best cannot go with --count, --limit or --shuffle.")
    if effort is not None and not best:
        raise InputError("--effort goes only with --best.")
    if shuffle is not None and (count or best):
        tell("--shuffle makes no difference here.")
    if count and grids is not None:
        tell("--grids and --lines make no difference to a count.")
    Query.parse(size or 2, "double" if mode is None else mode)  # Refuse before loading anything.
    config, words = open_words(dictionary, language)
    required = [word] if isinstance(word, str) else word
    options = {
        "mode": mode,
        "template": template,
        "word": required and [one.strip() for group in required for one in group.split(",")],
        "ban": ban,
        "min_zipf": min_zipf,
        "commonest": commonest,
        "cheap": cheap,
        "family": family,
    }
    given: dict[str, Any] = {key: value for key, value in options.items() if value is not None}
    given |= {"threads": threads(cores), "watch": True}
    if count:
        say(str(tasks.count_grids(words, config.squares, size, limit=limit, **given)))
        return
    printer = _Printer(words.words, sys.stdout.isatty() if grids is None else grids, as_json)
    if near_misses:
        table = tasks.near_misses(words, config.squares, size, near_misses, **given)
        printer.near_misses(table)
        raise typer.Exit(int(len(table) < near_misses))
    if best:
        table = tasks.best_grids(words, config.squares, size, best, effort=effort, **given)
        printer.best(table)
        raise typer.Exit(int(len(table) < best))
    found = tasks.each_grid(words, config.squares, size, limit=limit, shuffle=shuffle, **given)
    with closing(found):
        for rows in found:
            printer.show(rows)


class _Printer:
    """Prints letter grids for a person, or one grid a line for a program."""

    def __init__(self, words: "pl.DataFrame", as_grids: bool, as_json: bool) -> None:
        from lexigrid.lexicon.slices import slice_by_length

        self._as_grids, self._as_json = as_grids, as_json
        self._index: dict[str, int] = {}
        self._spelling: dict[str, str] = {}
        if as_grids:
            self._index = dict(slice_by_length(words).select("word", "index").rows())
            accented = words.filter(words["word"] != words["spelling"])
            self._spelling = dict(accented.select("word", "spelling").rows())

    def best(self, table: "pl.DataFrame") -> None:
        self.show(table, map(self._caption, table.iter_rows(named=True)))

    def near_misses(self, table: "pl.DataFrame") -> None:
        if self._as_grids or self._as_json:
            self.show(table, map(_about_the_missing, table.iter_rows(named=True)))
        else:
            for word, rows in zip(table["missing"], table.select(ROWS).iter_rows(), strict=True):
                say(f"{word}\t{'/'.join(rows)}")

    def show(self, table: "pl.DataFrame", captions: Iterable[str] = ()) -> None:
        import polars as pl

        if self._as_json:
            for result in table.select(pl.exclude(ROWS), rows=pl.concat_list(ROWS)).to_dicts():
                say_json(result)
        elif self._as_grids:
            captions = iter(captions)
            for grid in table.select(ROWS).iter_rows():
                say("\n".join(filter(None, [*map(self._line, grid), next(captions, "")])) + "\n")
        elif len(table):
            say(table.select(pl.concat_str(ROWS, separator="/").str.join("\n")).item())

    def _line(self, row: str) -> str:
        """The cells, each across word's index among those of its length, and any real spellings."""
        words = [run for run in row.split("#") if len(run) > 1]
        indexes = "".join(f" {self._index.get(word, '-'):>6}" for word in words)
        spellings = [self._spelling[word] for word in words if word in self._spelling]
        return "  ".join([f"{' '.join(row).upper()} {indexes}", *spellings]).rstrip()

    def _caption(self, grid: dict[str, Any]) -> str:
        parts = []
        if grid["min_score"] is not None:
            parts.append(f"lowest score: {grid['min_score']:g}, mean {grid['mean_score']:.1f}")
        if grid["min_zipf"] is not None:
            rarest = self._spelling.get(grid["rarest"], grid["rarest"])
            parts.append(f"rarest: {rarest} (Zipf {grid['min_zipf']:.2f})")
        return "; ".join(parts)


def _about_the_missing(miss: dict[str, Any]) -> str:
    row, column = miss["missing_row"], miss["missing_column"]
    evidence = [f"Zipf {miss['zipf']:.2f}"] if miss["zipf"] else []
    evidence += [f"in {name}" for name in miss["listed_in"]]
    return (
        f"missing from {f'row {row}' if row else f'column {column}'}: {miss['missing']} "
        f"({', '.join(evidence) or 'not attested'}); completes {counted(miss['grids'], 'grid')}"
    )
