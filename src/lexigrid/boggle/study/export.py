"""Write a study list as a spreadsheet, or hand it to `deck.py` for Anki."""

from collections.abc import Iterable
from pathlib import Path

import polars as pl

from lexigrid.boggle.study.deck import write_deck
from lexigrid.boggle.study.study_list import WordsToStudy
from lexigrid.errors import InputError
from lexigrid.lexicon.meanings.notices import credit_for, notice_for
from lexigrid.storage.files import user_path
from lexigrid.storage.own_files import check_replaceable, writing_own


def check_file(out: Path | str, inputs: Iterable[Path], force: bool) -> None:
    """Refuse what `write_file` must not write, before the work starts."""
    if Path(out).suffix.lower() not in (".csv", ".apkg"):
        raise InputError(f"cannot tell what to write to '{out}'. End its name in .csv or .apkg.")
    check_replaceable([user_path(out)], inputs=inputs, force=force)


def write_file(study: WordsToStudy, out: Path | str) -> None:
    write = write_csv if Path(out).suffix.lower() == ".csv" else write_deck
    with writing_own(user_path(out)) as partial:
        write(study, partial)


def write_csv(study: WordsToStudy, path: Path) -> None:
    """The byte order mark tells Excel that the file is UTF-8."""
    # With a column called `spelling`, the file could not be given back as a list of known words.
    words = study.words.rename({"spelling": "written_as"})
    table = words.with_row_index("rank", offset=1).with_columns(
        pl.col("front_hooks", "back_hooks", "hooked").list.join(" "),
        credit=pl.Series(
            [credit_for([source]) for source in study.words["source"]], dtype=pl.String
        ),
        note=pl.lit(study.edition.note or None, pl.String),
    )
    if notice := notice_for(table["source"]):
        first = pl.when(pl.col("rank") == 1).then(pl.lit(" ".join(notice.split())))
        table = table.with_columns(wordnet_notice=first)
    # A spreadsheet would run a cell that starts with one of these as a formula.
    plain = table.with_columns(pl.col(pl.String).str.replace(r"^(\s*[=+\-@]|[\t\r])", "'${1}"))
    plain.write_csv(path, include_bom=True)
