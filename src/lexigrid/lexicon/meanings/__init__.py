"""What words mean: from the dictionary, the user's files, our own glossary and WordNet."""
