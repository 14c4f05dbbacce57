"""Boggle: dice, the solver, sampled odds and scores."""
