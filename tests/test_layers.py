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
INNER_LAYERS = {
    "boggle": [{"game"}, {"settings"}, {"solver"}, {"odds"}, {"design", "study"}, {"tasks"}],
    "squares": [
        {"query", "settings", "slot_sets"},
        {"join", "symmetric", "fill"},
        {"rank", "shards"},
        {"near"},
        {"tasks"},
    ],
}


def imports():
    """Each source file, with each module or name that it imports."""
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                assert not getattr(node, "level", 0), f"{path} has a relative import"
                module = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                yield from ((path.relative_to(PACKAGE), module + one.name) for one in node.names)


def against_the_layers(layers, *package):
    """The imports among a package's parts that go to a later layer or to a sibling."""
    level = {name: level for level, names in enumerate(layers) for name in names}
    depth = len(package)
    pairs = {
        (path.with_suffix("").parts[depth], name.split(".")[depth + 1])
        for path, name in imports()
        if path.parts[:depth] == package and name.startswith(".".join(["lexigrid", *package, ""]))
    }
    assert len(pairs) > len(layers)
    return {(a, b) for a, b in pairs if a != b and b != "SNAKEFILE" and level[a] <= level[b]}


def test_no_module_imports_from_a_later_layer_or_from_a_sibling():
    assert against_the_layers(LAYERS) == set()


def test_the_imports_inside_the_two_large_packages_run_one_way():
    assert against_the_layers(INNER_LAYERS["boggle"], "boggle") == set()
    # The settings check a query, and a request reads the settings.
    both_ways = {("settings", "query"), ("query", "settings")}
    assert against_the_layers(INNER_LAYERS["squares"], "squares") == both_ways


def test_only_the_pipeline_knows_of_snakemake():
    users = {path.parts[0] for path, name in imports() if name.startswith("snakemake")}
    assert users <= {"pipeline"}
