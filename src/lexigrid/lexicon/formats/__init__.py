"""Read word lists and frequency lists in the forms that people have them."""
