"""The scripts and styles that all pages share, so that they work with no network."""

import logging
import shutil
import zlib
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from lexigrid.report.credits import vega_licences
from lexigrid.storage.files import cache_folder, mark_used, replacing, write_text

DATA_FILES = ("**/static/*",)

EXPORT = "window.vegaEmbed = vegaEmbed;"
"""Given no snippet of ours, vl-convert starts V8 to bundle its own. V8 reserves more address space
than `ulimit -v` allows on many clusters. With a snippet it only bundles, in about 340 MB."""


def asset_names() -> list[str]:
    """Every file that `write_assets` writes."""
    return sorted([*(file.name for file in _static_files()), "vega.js"])


def write_assets(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for file in _static_files():
        shutil.copyfile(file, folder / file.name)
    write_text(f"/*\n{vega_licences()}\n*/\n{_vega()}", folder / "vega.js")
    logging.getLogger(__name__).info("wrote %s", folder)


def chart_libraries() -> str:
    """The version that decides what vega.js holds."""
    return metadata.version("vl-convert-python")


def _static_files() -> list[Path]:
    return list(Path(__file__).parent.glob("**/static/[!.]*"))


def _vega() -> str:
    """Bundling takes seconds, so it is cached. The compression's checksum shows any damage."""
    kept = cache_folder("vega") / f"{chart_libraries()}.js.z"
    with suppress(OSError, zlib.error):
        return zlib.decompress(mark_used(kept).read_bytes()).decode()

    import vl_convert

    bundle = vl_convert.javascript_bundle(EXPORT)
    with replacing(kept) as partial:
        partial.write_bytes(zlib.compress(bundle.encode()))
    return bundle
