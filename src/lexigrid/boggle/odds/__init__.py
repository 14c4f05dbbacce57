"""The odds that a board holds a word: exact, planted and sampled."""
