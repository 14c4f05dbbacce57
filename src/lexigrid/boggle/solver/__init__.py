"""Find the words on boards."""
