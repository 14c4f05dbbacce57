"""Imports run one way, as docs/architecture.md draws them."""

import ast

from project import ROOT

PACKAGE = ROOT / "src/lexigrid"
LAYERS = [
    {"errors", "forks", "plurals", "progress"},
    {"settings", "storage"},
    {"compiled"},
    {"lexicon"},
    {"boggle", "squares"},
    {"puzzles"},
    {"report"},
    {"config"},
    {"config_docs", "results"},
    {"pipeline"},
    {"api", "commands"},
    {"cli", "__init__"},
]
"""Each may import itself and those before it, but not the others of its own layer."""
LEVEL = {name: level for level, names in enumerate(LAYERS) for name in names}


def imports():
    """Each source file, with each module or name that it imports."""
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                assert not getattr(node, "level", 0), f"{path} has a relative import"
                module = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                yield from ((path.relative_to(PACKAGE), module + one.name) for one in node.names)


def test_no_module_imports_from_a_later_layer_or_from_a_sibling():
    pairs = {
        (path.with_suffix("").parts[0], name.split(".")[1])
        for path, name in imports()
        if name.startswith("lexigrid.")
    }
    assert ("boggle", "lexicon") in pairs
    assert [(a, b) for a, b in pairs if a != b and LEVEL[a] <= LEVEL[b]] == []


def test_only_the_pipeline_knows_of_snakemake():
    users = {path.parts[0] for path, name in imports() if name.startswith("snakemake")}
    assert users <= {"pipeline"}
