"""The name that the tests of the reports still import."""

from lexigrid.boggle.design.named_editions import choose_edition

__all__ = ["choose_edition"]
