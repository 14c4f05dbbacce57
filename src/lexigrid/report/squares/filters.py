"""Say which grids a search for squares counted, from the row of its summary.parquet."""

import re

from lexigrid.report.site import Row
from lexigrid.report.wording import counted, listed, roughly

MODES = {"symmetric": "that read the same across and down", "any": "in which words may repeat"}


def filters_in_force(search: Row) -> str:
    """A phrase to follow “grids”, or nothing if the search was the usual one."""
    filters = []
    if search["mode"] in MODES:
        filters.append(MODES[search["mode"]])
    if search["template"]:
        without_free_rows = re.sub(r"(/\.+)+$", "", search["template"])
        filters.append(f"that fit the template {without_free_rows}")
    if search["required"]:
        filters.append(f"that hold {listed(f'“{word}”' for word in search['required'])}")
    if zipf := search["min_zipf"]:
        filters.append(
            f"whose words all have Zipf {zipf:g} or more "
            f"(used at least once in {roughly(10 ** (9 - zipf))} words)"
        )
    if search["commonest"]:
        filters.append(f"from the {counted(search['commonest'], 'commonest word')} of each length")
    if search["cheap"] is False:
        filters.append("with no cheap word (another word plus an affix such as -s)")
    if search["family"]:
        filters.append("that pass the family filter")
    if search["ban"]:
        filters.append("with no word that the settings ban")
    return listed(filters) if filters else ""


def command_options(search: Row) -> list[object]:
    """The options that make `lexigrid squares` search the same grids."""
    pairs = [
        ("--mode", search["mode"] if search["mode"] in MODES else None),
        ("--template", search["template"]),
        *(("--word", word) for word in search["required"] or []),
        ("--min-zipf", search["min_zipf"]),
        ("--commonest", search["commonest"]),
        *(("--ban", item) for item in search["ban"] or []),
    ]
    options: list[object] = [one for pair in pairs if pair[1] is not None for one in pair]
    switches = {"--no-cheap": search["cheap"] is False, "--family": search["family"]}
    return options + [switch for switch, on in switches.items() if on]
