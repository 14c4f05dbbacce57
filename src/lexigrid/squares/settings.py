"""The `squares` keys of the config."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from lexigrid.settings import Maybe, MaybeWord, Settings, Several, SeveralWords, Whole
from lexigrid.squares.query.query import Mode, Query, Shape
from lexigrid.squares.query.templates import names_a_file

CONSTRAINTS = ("mode", "template", "word", "ban", "min_zipf", "commonest", "cheap", "family")
"""The keys that decide which grids exist."""
MOST_NEAR_MISSES = 1_000_000


class SquaresSettings(Settings):
    sizes: Several[Any] = Field(default=[3, 4, 5, 6, 7, 8])
    """The grids to search: `5` for a square, or `5x6` for 5 rows and 6 columns. A side has 2 to 16
    cells. An empty list switches squares off."""
    mode: Mode = "double"
    """`double`: every row and column is a different word, and a square and its transpose are one
    result. `symmetric`: row i is column i. `any`: words may repeat, and transposes both count."""
    template: MaybeWord[str] = None
    """Blocks and fixed letters, as rows joined by `/` with `.` for a free cell and `#` for a block:
    `'#g.../..a..'`. Rows left out are free. It must fit every size. Or the path of a text,
    `.puz` or `.ipuz` file."""
    word: MaybeWord[str | list[str]] = None
    """A word that must be in the grid, or a list of them. They need not be in the dictionary."""
    ban: SeveralWords[str] = Field(default=[])
    """Words to leave out, or files of them."""
    min_zipf: Maybe[Annotated[float, Field(ge=0, le=9)]] = None
    """Use only words at least this familiar. Zipf 3 is once in a million words, and 4 is ten."""
    commonest: Maybe[Annotated[Whole, Field(ge=1, le=10**18)]] = None
    """Use only this many words of each length, the commonest."""
    cheap: bool = True
    """`false` leaves out words that are a shorter word plus a stock affix, such as `cats`."""
    family: bool = False
    """`true` leaves the words of the filter's `family` level out of the search and its count."""
    store: Literal["all", "best"] = "all"
    """`all` keeps every grid. `best` keeps the count and the best squares."""
    max_gigabytes: float = Field(default=20, gt=0)
    """A search does not start if one size's stored grids are forecast to take more disk."""
    best: Whole = Field(default=60, ge=1, le=1000)
    """How many squares of each size go in `best.parquet`."""
    near_misses: Whole = Field(default=0, ge=0, le=MOST_NEAR_MISSES)
    """How many missing words go in each size's `near_misses.parquet`: words that the dictionary
    lacks, and that would complete a grid. 0 switches the search for them off."""
    effort: float = Field(default=5, gt=0, le=1e6)
    """Where the best grids are too hard to prove, about how many seconds to spend on trying, and
    then again on finding good ones."""
    shard_seconds: float = Field(default=15, gt=0)
    """About how long a search job should take. The results do not depend on it."""

    @field_validator("sizes")
    @classmethod
    def _real_sizes(cls, sizes: list[Any]) -> list[int | str]:
        shapes = dict.fromkeys(map(Shape.parse, sizes))
        return [shape.rows if shape.is_square else str(shape) for shape in shapes]

    @field_validator("word", "ban", mode="before")
    @classmethod
    def _read_as_words(cls, given: object) -> object:
        """YAML reads the word `null` as nothing, and `no`, `on` and `true` as booleans."""
        items = given if isinstance(given, list | tuple) else [given]
        if any(isinstance(item, bool) for item in items):
            raise ValueError("put words such as no, on and true in quotes")
        if any(isinstance(item, dict | list) for item in items):
            raise ValueError("must be a word or a list of words")
        return ["null" if item is None else item for item in items] if items is given else given

    @model_validator(mode="after")
    def _fit_together(self) -> Self:
        # A file's template is checked once it has been read.
        template = None if names_a_file(self.template or "") else self.template
        for size in self.sizes:
            Query.parse(size, self.mode, template, self.words)
        return self

    @property
    def words(self) -> list[str]:
        """Every required word."""
        return [self.word] if isinstance(self.word, str) else self.word or []

    @property
    def shapes(self) -> list[str]:
        """The sizes, each written as `RxC`."""
        return [str(Shape.parse(size)) for size in self.sizes]

    @property
    def filters_by_frequency(self) -> bool:
        return self.min_zipf is not None or self.commonest is not None

    def query(self, size: int | str) -> Query:
        return Query.parse(size, self.mode, self.template, self.words)

    def folded(self, fold: Callable[[str], str]) -> Self:
        """These settings, with their letters as a dictionary spells them."""
        letters = {
            "template": self.template and fold(self.template),
            "word": fold(self.word)
            if isinstance(self.word, str)
            else [*map(fold, self.words)] or None,
            "ban": sorted({fold(word.strip()) for word in self.ban}),
        }
        return self.parse({**self.model_dump(), **letters}, "config: squares")

    def search_keys(self) -> dict[str, Any]:
        """Just the CONSTRAINTS, in a form that `parse` takes."""
        return {**self.model_dump(include=set(CONSTRAINTS)), "sizes": []}
