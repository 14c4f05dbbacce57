"""Boggle odds and word squares from any dictionary."""
