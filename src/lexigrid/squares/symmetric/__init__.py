"""Search squares that read the same across and down."""
