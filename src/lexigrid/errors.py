"""The error that users are meant to read."""


class InputError(ValueError):
    """Something the user gave cannot be used. The message names the cause and the way out."""


class DamageError(ValueError):
    """Stored data is not what lexigrid wrote. `tables.blaming` adds the name of the file."""
