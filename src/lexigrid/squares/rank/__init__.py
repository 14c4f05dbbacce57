"""Choose the best grids, and turn them into puzzles."""
