"""The `snakemake` command, with the garbage collector tuned first: it starts a third sooner."""

import sys

from lexigrid.pipeline.garbage import collect_rarely

if __name__ == "__main__":
    collect_rarely()
    from snakemake.cli import main

    sys.argv[0] = "snakemake"
    main()
