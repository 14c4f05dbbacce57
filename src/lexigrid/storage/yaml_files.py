"""Read a YAML file that a person wrote, without losing any of it and without running away."""

import re
from itertools import takewhile
from pathlib import Path
from typing import Any

import yaml

from lexigrid.errors import InputError

MOST_REPEATS = 100_000
"""The values that aliases may add. Nine short lines of aliases can stand for a billion."""
DEEPEST = 50
LOST_ROWS = re.compile(r"(?:^|[:/]|(?=\s+#+\.))\s+(#(?:\S*[.#/?_]\S*|\w+(?=\s*$|\s+#)))")


class _Loader(yaml.SafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        """PyYAML keeps the last of two equal keys without a word, which would lose settings."""
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise _fault(f"the key '{key.value}' is given twice", key)
                seen.add(key.value)
        return super().construct_mapping(node, deep)

    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        if isinstance(node, yaml.ScalarNode) and re.search("[\0\ud800-\udfff]", node.value):
            raise _fault("an escape in this text stands for no letter", node)
        if node.tag.endswith(":timestamp"):  # No setting is a date.
            return node.value
        try:
            return super().construct_object(node, deep)
        except (ValueError, LookupError, OverflowError, TypeError):
            kind = node.tag.rpartition(":")[2]
            raise _fault(f"this cannot be read as a YAML {kind}. Put it in quotes", node) from None


def read_yaml(path: Path) -> object:
    try:
        loader = _Loader(data := path.read_bytes())
        if (document := loader.get_single_node()) is None:
            return None
        sizes: dict[int, int] = {}
        if _size(document, sizes, 0) > len(sizes) + MOST_REPEATS:
            raise InputError(
                f"{path}: its aliases (such as *name) repeat more than {MOST_REPEATS:,} values. "
                "Write the settings out without them."
            )
        _refuse_lost_rows(document, data.decode(loader.encoding).splitlines(), path)
        return loader.construct_document(document)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise InputError(f"{path}{line}: not valid YAML: {error.problem}.") from None
    except yaml.YAMLError:
        raise InputError(f"{path}: not readable as text. Save it as UTF-8.") from None
    except RecursionError:
        raise InputError(
            f"{path}: its values are nested more than {DEEPEST} deep, or hold themselves. "
            "Compare it with the file that `lexigrid init` writes."
        ) from None


def _refuse_lost_rows(node: yaml.Node, lines: list[str], path: Path) -> None:
    """A template may start with a block, which YAML takes for the start of a comment."""
    for key, value in node.value if isinstance(node, yaml.MappingNode) else ():
        _refuse_lost_rows(value, lines, path)
        if key.value != "template" or not isinstance(value, yaml.ScalarNode) or value.style:
            continue
        first, indent = key.start_mark.line, " " * (key.start_mark.column + 1)
        below = takewhile(lambda line: line.startswith(indent), lines[first + 1 :])  # noqa: B023
        for number, line in enumerate([lines[first], *below], first + 1):
            if lost := LOST_ROWS.search(line):
                raise InputError(
                    f"{path}, line {number}: YAML takes {lost[1]} for a comment. Put the rows in "
                    "quotes, as in template: '#.../....', or put a space after a comment's #."
                )


def _size(node: yaml.Node, sizes: dict[int, int], depth: int) -> int:
    """The values in a node with its aliases written out. `sizes` keeps each node's, by its id."""
    if depth > DEEPEST:
        raise RecursionError
    if id(node) not in sizes:
        parts = [] if isinstance(node, yaml.ScalarNode) else node.value
        if isinstance(node, yaml.MappingNode):
            parts = [part for pair in parts for part in pair]
        sizes[id(node)] = 1 + sum(_size(part, sizes, depth + 1) for part in parts)
    return sizes[id(node)]


def _fault(problem: str, node: yaml.Node) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=node.start_mark)
