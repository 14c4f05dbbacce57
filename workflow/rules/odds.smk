# Needs the words and the sample. Makes each edition's best odds for every word.

from lexigrid.boggle.game.shapes import BoardShape
from lexigrid.boggle.game.dice import EXACT_CELLS

PATTERNS = "data/processed/_shared/patterns/{shape}.parquet"


def pattern_tables(wildcards):
    """The tables for an edition's board, if it is small enough for exact odds."""
    shape = BoardShape.of(edition(wildcards))
    return [PATTERNS.format(shape=shape.name)] if shape.cells <= EXACT_CELLS else []


rule count_patterns:
    """Count the arrangements of a board that hold each pattern of a short word, for any dice."""
    input:
        **needs("count_patterns"),
    output:
        patterns=PATTERNS,
    log:
        "logs/_shared/count_patterns/{shape}.log",
    benchmark:
        "logs/_shared/count_patterns/{shape}.tsv"
    priority: 1
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    script:
        "../scripts/count_patterns.py"


rule plant_words:
    """Give the short words exact odds. Estimate the others', or prove them impossible."""
    input:
        **needs(
            "plant_words",
            words=rules.clean_dictionary.output.words,
            edition=rules.build_boggle_trie.output.edition,
            patterns=pattern_tables,
        ),
    output:
        exact=BOGGLE + "exact.parquet",
        planted=BOGGLE + "planted.parquet",
    log:
        LOGS + "plant_words/{dice}.log",
    benchmark:
        LOGS + "plant_words/{dice}.tsv"
    priority: 1
    threads: HALF_THE_CORES
    resources:
        mem_mb=1000,
        runtime=20 + round(0.05 / SETTINGS.boggle.tolerance**2),
    params:
        seed=SETTINGS.boggle.seed,
        tolerance=SETTINGS.boggle.tolerance,
    script:
        "../scripts/plant_words.py"


rule prove_ranks:
    """Give exact odds to each longer word that could be among the first ranks, or rule it out."""
    input:
        **needs(
            "prove_ranks",
            edition=rules.build_boggle_trie.output.edition,
            patterns=pattern_tables,
            exact=rules.plant_words.output.exact,
            planted=rules.plant_words.output.planted,
        ),
    output:
        proofs=BOGGLE + "proofs.parquet",
    log:
        LOGS + "prove_ranks/{dice}.log",
    benchmark:
        LOGS + "prove_ranks/{dice}.tsv"
    priority: 1
    threads: 1
    resources:
        mem_mb=1000,
        runtime=20 + SETTINGS.boggle.prove // 1000,
    params:
        ranks=SETTINGS.boggle.prove,
        min_length=SETTINGS.report.min_length,
    script:
        "../scripts/prove_ranks.py"


rule combine_odds:
    """Take the best figure for each word, and say how closely the odds are known."""
    input:
        **needs(
            "combine_odds",
            sampled=rules.merge_samples.output.sampled,
            edition=rules.build_boggle_trie.output.edition,
            exact=rules.plant_words.output.exact,
            planted=rules.plant_words.output.planted,
            proofs=rules.prove_ranks.output.proofs,
        ),
    output:
        odds=BOGGLE + "odds.parquet",
        edition=BOGGLE + "edition.parquet",
    log:
        LOGS + "combine_odds/{dice}.log",
    benchmark:
        LOGS + "combine_odds/{dice}.tsv"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        boards=SETTINGS.boggle.sample_size,
        alpha=SETTINGS.boggle.alpha,
        min_length=SETTINGS.report.min_length,
        tolerance=SETTINGS.boggle.tolerance,
    script:
        "../scripts/combine_odds.py"


TARGETS["boggle"] += for_each_edition(*rules.combine_odds.output)
