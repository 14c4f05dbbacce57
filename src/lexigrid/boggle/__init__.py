"""Boggle. Imports run one way: game ← solver ← odds ← design, study ← tasks.py."""
