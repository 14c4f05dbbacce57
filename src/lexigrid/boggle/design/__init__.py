"""Dice that suit a dictionary, the best boards, and boards made to order."""
