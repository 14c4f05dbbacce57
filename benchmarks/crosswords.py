"""How many themes get a crossword with all their words, and in how many CPU seconds.

python benchmarks/crosswords.py [--size 15] [--effort 1] [--first 20]
"""

import argparse
import tempfile
import time
from statistics import median

from lexigrid.config import Config
from lexigrid.lexicon.tasks import open_dictionary
from lexigrid.puzzles.tasks import publish_puzzles

FULL_SIZE = """
    lighthouse sandcastle seashell starfish
    thanksgiving pumpkin turkey cranberry gravy
    snowflake reindeer mistletoe chimney
    telescope asteroid galaxy comet
    basketball touchdown goalkeeper marathon
    spaghetti lasagna ravioli
    elephant giraffe kangaroo penguin zebra
    saxophone trombone clarinet xylophone
    thunderstorm rainbow blizzard
    homework classroom blackboard recess
    strawberry watermelon pineapple blueberry mango
    daffodil sunflower tulip
    skyscraper subway taxicab sidewalk
    campfire backpack marshmallow canoe
    photosynthesis chlorophyll oxygen
    birthday balloons candles presents cake
    shakespeare hamlet macbeth othello
    jazz quartz puzzle jukebox
    congratulations graduation diploma
    volcano earthquake glacier canyon desert
"""
SMALL = """
    beach shell wave
    turkey gravy pie
    snow sleigh elf
    comet orbit moon star
    tennis rugby golf
    pasta pizza olive
    tiger zebra lion
    piano flute drum
    rainbow thunder storm
    school pencil book
"""
"""For sizes under 13."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=15)
    parser.add_argument("--effort", type=float, default=1)
    parser.add_argument("--first", type=int, default=20)
    options = parser.parse_args()
    themes = (FULL_SIZE if options.size >= 13 else SMALL).strip().splitlines()[: options.first]
    config, whole, times, blocks = Config(), 0, list[float](), list[int]()
    words = open_dictionary("en_us", config)
    for line in themes:
        theme = [one for one in line.split() if len(one) <= options.size]
        start = time.process_time()
        with tempfile.TemporaryDirectory() as out:
            asked = {"count": 1, "word": theme, "effort": options.effort}
            batch = publish_puzzles(words, config.puzzles, options.size, out, **asked).batch
        seconds, grid = time.process_time() - start, "/".join(batch.puzzles[0].grid)
        left = [one for one in theme if one not in batch.table["answer"]]
        whole += not left
        times.append(seconds)
        blocks.append(grid.count("#"))
        print(
            f"{seconds:5.1f} s, {len(batch.table)} entries, {blocks[-1]} blocks, "
            f"{batch.table['draft'].sum()} drafts, left out: {' '.join(left) or 'none'}\n  {grid}",
            flush=True,
        )
    print(
        f"{whole} of {len(themes)} themes are whole. CPU seconds: median {median(times):.0f}, "
        f"most {max(times):.0f}. Blocks: median {median(blocks):g}, most {max(blocks)}."
    )


if __name__ == "__main__":
    main()
