"""PDF files to print: batches of puzzles, and sheets of boards."""
