"""Before any job: see that the run replaces nothing of the user's.

Snakemake deletes a job's outputs as it starts, so this cannot be left to the job.
"""

import re
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

from lexigrid.errors import InputError
from lexigrid.storage.hashes import file_hash
from lexigrid.storage.provenance import is_as_recorded, read_record

ALTERED = Path("data/altered")
"""A result that was edited or damaged is copied here, and then made again."""
SIGNED = (".parquet", ".html")
"""Our files of these kinds all hold the word lexigrid, so they are known without a record."""
IN_OUR_FOLDERS = re.compile(r"\d+\.parquet|README\.txt|\..*")


def check_inputs_are_apart(outputs: Iterable[str], inputs: Iterable[Path]) -> None:
    """`inputs` are the user's files that the run reads, resolved."""
    for output in outputs:
        place = Path(output).resolve()
        if read := next((path for path in inputs if path.is_relative_to(place)), None):
            raise InputError(
                f"{read} is read by this run, and lies where the run writes {output}. "
                "Move it out of there, and give its new path."
            )


def spare_users_files(outputs: Iterable[str], *, is_dry: bool) -> None:
    """Refuse to replace a file that we did not write, and keep a copy of one that was altered."""
    for output in outputs:
        path, record = Path(output), read_record(output)
        if path.is_dir():
            for inner in path.iterdir():
                if not IN_OUR_FOLDERS.fullmatch(inner.name):
                    _refuse(inner)
        elif not path.exists():
            continue
        elif record is None or output not in record.outputs:
            if path.suffix in SIGNED and not _is_signed(path):
                _refuse(path)
        elif not is_dry and not is_as_recorded(output):
            _keep_copy(path)


def _is_signed(path: Path) -> bool:
    with path.open("rb") as file:
        blocks = iter(lambda: file.read(1 << 24), b"")
        return any(b"lexigrid" in block for block in blocks)


def _refuse(path: Path) -> None:
    raise InputError(
        f"{path} was not written by lexigrid, and this run would replace it. "
        "Move it away, and run again."
    )


def _keep_copy(path: Path) -> None:
    copy = ALTERED / path.with_stem(f"{path.stem}.{file_hash(path)[:8]}")
    if not copy.exists():
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(path, copy)
        print(
            f"lexigrid: {path} has changed since it was written, so it is made again. "
            f"The changed file is kept as {copy}.",
            file=sys.stderr,
        )
