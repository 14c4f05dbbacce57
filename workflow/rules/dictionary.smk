# Needs a dictionary's file. Makes its words, their lengths and frequencies, and its page.

from lexigrid.lexicon.corpora import corpus_of
from lexigrid.lexicon.sources import hash_files

COMPARISON = PROCESSED + "compare/{other}/"
COMPARED = {name: list(SOURCES)[1:] if name == MAIN else [] for name in SOURCES}


rule clean_dictionary:
    """Keep the playable words, and give every other entry a reason.

    The file is no input: its hash is a param, so only a change of content reruns this.
    """
    output:
        words=PROCESSED + "words.parquet",
        rejected=PROCESSED + "rejected.parquet",
        about=PROCESSED + "about.parquet",
    log:
        LOGS + "clean_dictionary.log",
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        given=given("clean_dictionary", source=lambda w: SOURCES[w.dictionary].identity()),
    script:
        "../scripts/clean_dictionary.py"


rule slice_dictionary:
    """Sort the words by length, and count them."""
    input:
        words=rules.clean_dictionary.output.words,
    output:
        slices=PROCESSED + "by_length.parquet",
        lengths=PROCESSED + "lengths.parquet",
        totals=PROCESSED + "totals.parquet",
    log:
        LOGS + "slice_dictionary.log",
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        given=given("slice_dictionary"),
    script:
        "../scripts/slice_dictionary.py"


rule weigh_words:
    """Look up how often people use each word and its stem."""
    input:
        words=rules.clean_dictionary.output.words,
    output:
        frequencies=PROCESSED + "frequencies.parquet",
        corpus=PROCESSED + "corpus.parquet",
    log:
        LOGS + "weigh_words.log",
    threads: 1
    resources:
        mem_mb=1000,
        runtime=20,
    params:
        given=given(
            "weigh_words",
            corpus=lambda w: corpus_of(SOURCES[w.dictionary], SETTINGS).identity,
            file=Path(SETTINGS.frequencies).name,
        ),
    script:
        "../scripts/weigh_words.py"


rule mark_offensive:
    """List the words that reports hide, and the entries and definitions that hold one."""
    input:
        **rules.clean_dictionary.output,
    output:
        hidden=PROCESSED + "hidden.parquet",
        texts=PROCESSED + "hidden_texts.parquet",
    log:
        LOGS + "mark_offensive.log",
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        given=given(
            "mark_offensive",
            filter=SETTINGS.offensive.model_dump(exclude={"add_files"}),
            files=hash_files(SETTINGS.offensive.add_files),
        ),
    script:
        "../scripts/mark_offensive.py"


rule report_dictionary:
    """Show what was read and dropped, and the lengths of the words."""
    input:
        **rules.clean_dictionary.output,
        **rules.mark_offensive.output,
        corpus=rules.weigh_words.output.corpus,
        overlaps=lambda w: expand(COMPARISON + "overlap.parquet", other=COMPARED[w.dictionary], **w),
        lengths=rules.slice_dictionary.output.lengths,
        totals=rules.slice_dictionary.output.totals,
    output:
        page=PAGES + "dictionary.html",
    log:
        LOGS + "report_dictionary.log",
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        given=given(
            "report_dictionary",
            menu=menu,
            others=lambda w: COMPARED[w.dictionary],
            settings=lambda w: {
                **SOURCES[w.dictionary].options.model_dump(exclude={"path", "exclude"}),
                "excluded words": len(SOURCES[w.dictionary].options.exclude),
                "offensive.hide": SETTINGS.offensive.hide,
            },
        ),
    script:
        "../scripts/report_dictionary.py"


rule dictionary:
    """The dictionary's tables."""
    input:
        expand(rules.clean_dictionary.output, dictionary=SOURCES),
        expand(rules.slice_dictionary.output, dictionary=SOURCES),
        expand(rules.weigh_words.output, dictionary=SOURCES),
        expand(rules.mark_offensive.output, dictionary=SOURCES),
        expand(
            [COMPARISON + "differences.parquet", COMPARISON + "overlap.parquet"],
            dictionary=[MAIN],
            other=COMPARED[MAIN],
        ),


DICTIONARY_MENU = lambda name: {
    "dictionary.html": "Dictionary",
    **{f"compare-{other}.html": f"Compared with {other}" for other in COMPARED[name]},
}
