"""Cut a search into shards, store their grids, and show progress."""
