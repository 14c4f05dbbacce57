"""What every workflow job does around its work: keep a log, record its recipe, and fail briefly."""

import logging
import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from lexigrid.errors import InputError
from lexigrid.pipeline.garbage import collect_rarely
from lexigrid.pipeline.steps import THIS_RUN
from lexigrid.storage import provenance
from lexigrid.storage.fingerprint import code_hash
from lexigrid.storage.hashes import unchanging


class _LogFile(logging.FileHandler):
    def handleError(self, record: logging.LogRecord) -> None:
        """On a full disk, the job's own message says all that is needed."""
        if not isinstance(sys.exception(), OSError):
            super().handleError(record)


@contextmanager
def job(snakemake: Any, script: str) -> Iterator[None]:
    """Wrap a script's work. Its imports go inside too, where they are a quarter quicker."""
    collect_rarely()
    os.environ.setdefault("POLARS_MAX_THREADS", "1")  # Jobs with more threads start their own.
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Results appear only when whole, so just end.
    with _logged(snakemake.log[0]):
        start = time.monotonic()
        inputs = [str(path) for path in snakemake.input if path != str(THIS_RUN)]
        settings = dict(snakemake.params.items())
        provenance.recall_hashes()
        recipe = provenance.Recipe.of(code_hash(Path(script)), settings, inputs)
        with unchanging(map(Path, recipe.user_files)):
            yield
        provenance.write_record(recipe, list(map(str, snakemake.output)), time.monotonic() - start)


@contextmanager
def _logged(path: str) -> Iterator[None]:
    log = logging.getLogger("lexigrid")
    handler = _LogFile(path, mode="w", encoding="utf-8")
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    start = time.monotonic()
    try:
        yield
    except (InputError, OSError) as error:
        log.error("%s", error)
        print(f"lexigrid: {error}", file=sys.stderr)
        raise SystemExit(2) from None
    except Exception:
        log.exception("failed")
        raise
    else:
        log.info("done in %.1f s", time.monotonic() - start)
    finally:
        log.removeHandler(handler)
        with suppress(OSError):
            handler.close()
