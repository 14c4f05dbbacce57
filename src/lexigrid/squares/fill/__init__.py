"""Fill any pattern of blocks, a cell at a time."""
