"""A number with its noun."""


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """`1 word`, `2,000 words`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
