"""A batch as files: .ipuz, .puz and a page to solve it on."""
