"""Clues: the editor's own, the written ones that ship with the package, and drafts."""
