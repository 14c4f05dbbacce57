"""Dictionaries: finding, reading and cleaning them, their tries, and word frequencies."""
