from lexigrid.pipeline.jobs import job

with job(snakemake, __file__):
    from lexigrid.boggle.game.shapes import BoardShape
    from lexigrid.boggle.odds.patterns import pattern_tables
    from lexigrid.storage.schemas.odds import PATTERNS

    board = BoardShape.named(snakemake.wildcards.shape)
    patterns = pattern_tables(board.rows, board.columns, board.holes)
    PATTERNS.write(patterns, snakemake.output.patterns)
