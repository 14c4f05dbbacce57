"""The commands of `lexigrid`. Each imports what it needs when it runs, so help is quick."""
