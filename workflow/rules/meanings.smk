# Needs the words. Makes their meanings, and the lists of those that are not to be shown.

from lexigrid.lexicon.meanings.tasks import meaning_files, wordnet_hash


rule mark_offensive:
    """List the words that pages and puzzles hide, and the entries and definitions that hold one."""
    input:
        **needs("mark_offensive", **LEXICON),
    output:
        hidden=PROCESSED + "hidden.parquet",
        family=PROCESSED + "hidden_family.parquet",
        texts=PROCESSED + "hidden_texts.parquet",
    log:
        LOGS + "mark_offensive.log",
    benchmark:
        LOGS + "mark_offensive.tsv"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        filter=SETTINGS.offensive,
        files=user_files(SETTINGS.offensive.add_files),
    script:
        "../scripts/mark_offensive.py"


rule find_meanings:
    """Give each word a meaning, from the dictionary, the user's files or WordNet."""
    input:
        **needs(
            "find_meanings",
            words=rules.clean_dictionary.output.words,
            about=rules.clean_dictionary.output.about,
        ),
    output:
        meanings=PROCESSED + "meanings.parquet",
    log:
        LOGS + "find_meanings.log",
    benchmark:
        LOGS + "find_meanings.tsv"
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        sources=lambda w: SETTINGS.meanings,
        files=user_files(meaning_files(SETTINGS.meanings)),
        wordnet=wordnet_hash(SETTINGS.meanings),
    script:
        "../scripts/find_meanings.py"


TARGETS["dictionary"] += expand(rules.mark_offensive.output, dictionary=SOURCES)
TARGETS["dictionary"] += expand(rules.find_meanings.output, dictionary=SOURCES)
