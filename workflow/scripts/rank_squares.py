from pathlib import Path

from lexigrid.lexicon.cleaned import Lexicon
from lexigrid.pipeline.jobs import logged
from lexigrid.squares.settings import SquaresSettings
from lexigrid.squares.tasks import rank_search
from lexigrid.storage.schemas.lexicon import ABOUT, FREQUENCIES, REJECTED, WORDS
from lexigrid.storage.schemas.meanings import HIDDEN_FAMILY
from lexigrid.storage.schemas.shards import SHARD_COUNTS, SHARD_WORDS
from lexigrid.storage.schemas.squares import BEST, BY_WORD, VOCABULARY

with logged(snakemake.log[0]):
    params, inputs = snakemake.params, snakemake.input
    best, by_word = rank_search(
        SquaresSettings.parse(params.search).query(snakemake.wildcards["size"]),
        VOCABULARY.read(inputs.vocabulary)["word"],
        Lexicon(WORDS.read(inputs.kept), REJECTED.read(inputs.rejected), ABOUT.read(inputs.about)),
        FREQUENCIES.read(inputs.frequencies),
        HIDDEN_FAMILY.read(inputs.hidden)["word"],
        shards=list(map(Path, inputs.grids)),
        counts=SHARD_COUNTS.read_each(inputs.counts),
        tallies=SHARD_WORDS.read_each(inputs.words),
        keep_all=params.keep_all,
        count=params.best,
        effort=params.effort,
    )
    BEST.write(best, snakemake.output.best)
    BY_WORD.write(by_word, snakemake.output.by_word)
