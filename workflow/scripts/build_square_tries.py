from lexigrid.pipeline.jobs import logged
from lexigrid.squares.settings import SquaresSettings
from lexigrid.squares.shards.tasks import prepare_search
from lexigrid.storage.schemas.lexicon import FREQUENCIES, WORDS
from lexigrid.storage.schemas.shards import TRIES
from lexigrid.storage.schemas.squares import VOCABULARY

with logged(snakemake.log[0]):
    inputs = snakemake.input
    vocabulary, tries = prepare_search(
        SquaresSettings.parse(snakemake.params.search),
        snakemake.wildcards["size"],
        WORDS.read(inputs.words),
        FREQUENCIES.read(inputs.frequencies) if inputs.frequencies else None,
    )
    VOCABULARY.write(vocabulary, snakemake.output.vocabulary)
    TRIES.write(tries, snakemake.output.tries)
