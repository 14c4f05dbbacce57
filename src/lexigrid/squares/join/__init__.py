"""Search full rectangles by joining hundreds of partial grids with a row at once."""
