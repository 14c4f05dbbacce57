"""What to search for: the query, its template and words, and the grids that answer it."""
