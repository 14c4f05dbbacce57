"""The page about word squares, a section a file."""
