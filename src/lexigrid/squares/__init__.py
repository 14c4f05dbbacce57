"""Word squares and rectangles: the search, its shards, and the ranking of what it finds."""
