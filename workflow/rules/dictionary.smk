# Needs a dictionary's file. Makes its words, their lengths and frequencies, and comparisons.

from lexigrid.lexicon.corpora import corpus_of
from lexigrid.lexicon.known import has_english_model

COMPARISON = PROCESSED + "compare/{other}/"
COMPARED = {name: list(SOURCES)[1:] if name == MAIN else [] for name in SOURCES}


wildcard_constraints:
    other="|".join(map(re.escape, SOURCES)),


rule clean_dictionary:
    """Keep the playable words, count them by length, and give every other entry a reason."""
    input:
        **needs("clean_dictionary"),
    output:
        words=PROCESSED + "words.parquet",
        rejected=PROCESSED + "rejected.parquet",
        about=PROCESSED + "about.parquet",
        slices=PROCESSED + "by_length.parquet",
        lengths=PROCESSED + "lengths.parquet",
        totals=PROCESSED + "totals.parquet",
    log:
        LOGS + "clean_dictionary.log",
    benchmark:
        LOGS + "clean_dictionary.tsv"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        source=lambda w: SOURCES[w.dictionary].identity(),
        files=lambda w: user_files(SOURCES[w.dictionary].files),
    script:
        "../scripts/clean_dictionary.py"


LEXICON = {name: rules.clean_dictionary.output[name] for name in ("words", "rejected", "about")}


checkpoint weigh_words:
    """Look up how often people use each word and its stem, and estimate how many know it."""
    input:
        **needs("weigh_words", words=rules.clean_dictionary.output.words),
    output:
        frequencies=PROCESSED + "frequencies.parquet",
        corpus=PROCESSED + "corpus.parquet",
        known=PROCESSED + "known.parquet",
    log:
        LOGS + "weigh_words.log",
    benchmark:
        LOGS + "weigh_words.tsv"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=20,
    params:
        corpus=lambda w: corpus_of(SOURCES[w.dictionary], SETTINGS).identity,
        english=lambda w: has_english_model(corpus_of(SOURCES[w.dictionary], SETTINGS)),
        file=lambda w: Path(SETTINGS.frequencies).name,
        options=SETTINGS.frequency_options,
        files=lambda w: user_files([corpus_of(SOURCES[w.dictionary], SETTINGS).path]),
    script:
        "../scripts/weigh_words.py"


rule compare_words:
    """List the words that only one of two dictionaries has, and why the other lacks each."""
    input:
        **needs(
            "compare_words",
            **{
                table: [
                    PROCESSED + f"{table}.parquet",
                    f"data/processed/{{other}}/{table}.parquet",
                ]
                for table in ("words", "rejected", "about", "frequencies")
            },
        ),
    output:
        differences=COMPARISON + "differences.parquet",
        overlap=COMPARISON + "overlap.parquet",
    log:
        LOGS + "compare_words/{other}.log",
    benchmark:
        LOGS + "compare_words/{other}.tsv"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    script:
        "../scripts/compare_words.py"


rule list_membership:
    """Say which of all the dictionaries have each word."""
    input:
        **needs("list_membership", words=expand(LEXICON["words"], dictionary=SOURCES)),
    output:
        membership=PROCESSED + "compare/membership.parquet",
    log:
        LOGS + "list_membership.log",
    benchmark:
        LOGS + "list_membership.tsv"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        names=list(SOURCES),
    script:
        "../scripts/list_membership.py"


MEMBERSHIP = expand(rules.list_membership.output, dictionary=[MAIN] if COMPARED[MAIN] else [])
TARGETS["dictionary"] += [
    *MEMBERSHIP,
    *expand([*rules.clean_dictionary.output, *rules.weigh_words.output], dictionary=SOURCES),
    *expand(rules.compare_words.output, dictionary=[MAIN], other=COMPARED[MAIN]),
]
