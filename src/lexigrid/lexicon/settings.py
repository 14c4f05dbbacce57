"""The config keys that choose and describe dictionaries."""

import codecs
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field

from lexigrid.errors import InputError
from lexigrid.lexicon.languages import STEMMERS, language_code
from lexigrid.settings import Maybe, Settings, Several, SeveralWords, Whole

Format = Literal[
    "lines", "words", "definitions", "crossword", "table", "json", "source", "apple", "hunspell"
]
Rule = Literal[
    "phrases",
    "possessives",
    "hyphenated",
    "abbreviations",
    "apostrophes",
    "non_letters",
    "single_letters",
    "acronyms",
    "proper_nouns",
    "roman_numerals",
]


def _encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, UnicodeError):
        raise ValueError(f"{name!r} is not an encoding. Try utf-8, cp1250 or koi8-r.") from None
    return codecs.lookup(name).name


def _stemmer(name: str) -> str:
    names = ["auto", "none", *STEMMERS.values()]
    if name.lower() not in names:
        raise ValueError(f"{name!r} is not a stemmer. Choose one of: {', '.join(names)}.")
    return name.lower()


def _quoted(value: object) -> object:
    if value is None or isinstance(value, bool):
        raise ValueError("YAML reads no, yes, on, off, true, false and null as values. Quote them.")
    return value


Text = Annotated[str, BeforeValidator(_quoted)]
Language = Annotated[Text, AfterValidator(language_code)]


class FileSettings(Settings):
    """How to read a file, where that cannot safely be guessed."""

    encoding: Maybe[Annotated[str, AfterValidator(_encoding)]] = None
    """The text encoding, such as `cp1250`. UTF-8, UTF-16 and the Windows code page of the
    language are recognised."""
    member: Maybe[str] = None
    """The file to read in a zip, or the sheet in a workbook, that holds several."""
    column: Maybe[str] = None
    """The column (by name, or by number from 1), JSON key or variable that holds the words."""
    header: Maybe[bool] = None
    """Whether the first row names the columns. `null` guesses."""


class FrequencySettings(FileSettings):
    count_column: Maybe[str] = None
    """The column that holds the counts or ratios: its name, or its number from 1."""
    decimal_mark: Maybe[Literal[".", ","]] = None
    """`.` or `,`, for numbers such as 1.234 that can be read two ways."""


class DictionarySettings(FileSettings):
    path: Maybe[str] = None
    """The file. Leave it out to change the options of a built-in dictionary, or of one that is
    chosen by a path with this name as its stem."""
    format: Maybe[Format] = None
    """`lines` (one entry a line), `words` (any number of words a line), `definitions`, `crossword`,
    `table`, `json`, `source` (JavaScript, TypeScript or Python), `apple` or `hunspell`. `null`
    guesses."""
    most_affixes: Maybe[Annotated[Whole, Field(ge=0, le=3)]] = None
    """The most prefixes and suffixes on one word of a Hunspell dictionary. 0 takes its stems alone.
    `null` is as many as it allows."""
    language: Maybe[Language] = None
    """A code such as `en`, `fr`, `de` or `pl`. It picks the stemmer, the wordfreq list, the code
    page and the treatment of letters. `null` is English, unless the file's name or letters say
    otherwise. A list that would lose letters as English is refused."""
    fold_accents: Maybe[bool] = None
    """Spell é as e and œ as oe, and in German ä as ae. `null` keeps the letters that the language's
    word games have, such as Swedish å, ä and ö, and folds the rest."""
    keep_letters: Maybe[str] = None
    """Letters that are never folded, such as `äöü`, in place of the language's own."""
    alphabet: Maybe[str] = None
    """Drop the words that, once folded, hold any letter but these. `null` allows all."""
    stemmer: Annotated[str, AfterValidator(_stemmer)] = "auto"
    """A Snowball stemmer such as `french`, or `none`. `auto` follows the language."""
    wordfreq_language: Maybe[Language] = None
    """The wordfreq list to use, if not the language's own."""
    capitals_mark_names: Maybe[bool] = None
    """Whether an entry with a capital is a name. `null` means in a mixed-case list that is not
    German, a crossword list or a frequency list."""
    drop_abbreviations: Maybe[bool] = None
    """Drop English abbreviations and Roman numerals that look like words (`mph`, `govt`, `xiv`).
    `null` means in a spelling checker's list, such as `en_us`, which its entries give away."""
    min_score: Maybe[float] = None
    """Drop the entries of a crossword list that score less."""
    keep: Several[Rule] = Field(default=[])
    """Cleaning rules to switch off: `phrases`, `possessives`, `hyphenated`, `abbreviations`,
    `apostrophes`, `non_letters`, `single_letters`, `acronyms`, `proper_nouns`, `roman_numerals`.
    A kept entry loses all but its letters."""
    add: SeveralWords[Text] = Field(default=[])
    """Words to add, whatever the rules say."""
    add_files: Several[str] = Field(default=[])
    """Files of words to add."""
    exclude: SeveralWords[Text] = Field(default=[])
    """Words to drop. One with a capital drops only an entry that is written just so."""
    exclude_files: Several[str] = Field(default=[])
    """Files of words to drop."""


class OffensiveSettings(Settings):
    hide: bool = True
    """Leave slurs and obscenities out of the reports. The tables stay complete."""
    level: Maybe[Literal["slurs", "family"]] = None
    """`slurs` hides slurs and obscenities, and `family` also sexual, scatological and drug words,
    disease, death, violence, abuse and dialect spellings.
    `null` is `family` for puzzles and the gallery of squares, and `slurs` elsewhere."""
    add: SeveralWords[Text] = Field(default=[])
    """More words to hide. In English, their inflections are hidden too."""
    add_files: Several[str] = Field(default=[])
    """Files of more words to hide."""
    allow: SeveralWords[Text] = Field(default=[])
    """Words never to hide."""


class LexiconSettings(Settings):
    dictionary: str = Field(default="en_us", min_length=1)
    """`en_us` (SCOWL, needs no download), `enable` (the public-domain game list), a name from
    `dictionaries`, or the path of a file."""
    language: Maybe[Language] = None
    """The language of `dictionary`, such as `es`. It overrides the one under `dictionaries`,
    and does not apply to those in `compare`."""
    compare: Several[str] = Field(default=[])
    """More dictionaries to analyse, each with a page that sets it beside the main one."""
    dictionaries: dict[str, DictionarySettings] = Field(default_factory=dict)
    """Your own dictionaries by name, each with a path and options."""
    frequencies: str = Field(default="wordfreq", min_length=1)
    """`wordfreq`, or the path of a list of words with their counts."""
    frequency_options: FrequencySettings = Field(default_factory=FrequencySettings)
    """How to read a frequency list, where that cannot safely be guessed."""
    meanings: Several[str] = Field(default=["wordnet"])
    """Where meanings come from after the dictionary's own definitions, in order: files of words
    with definitions, `wordnet` (our model-written glossary and then WordNet), or `lexigrid` (the
    glossary alone). An empty list uses only the dictionary's."""
    offensive: OffensiveSettings = Field(default_factory=OffensiveSettings)
    """The words that reports hide."""

    def with_language(self, choice: str | None, language: str | None, option: str) -> Self:
        """These settings, once `option` has given the language of the dictionary `choice`."""
        if language is None:
            return self
        try:
            code = language_code(language)
        except ValueError as error:
            raise InputError(f"{option}: {error}") from None
        main = self.dictionary if choice is None else choice
        return self.model_copy(update={"dictionary": main, "language": code})

    def named_files(self) -> list[str]:
        """The user's files that these keys name, apart from any dictionary's own."""
        frequencies = [] if self.frequencies == "wordfreq" else [self.frequencies]
        meanings = [name for name in self.meanings if name not in ("wordnet", "lexigrid")]
        return [*frequencies, *meanings, *self.offensive.add_files]

    @classmethod
    def within(cls, config: Mapping[str, Any]) -> Self:
        """These keys, out of a whole config."""
        return cls.parse({key: config[key] for key in cls.model_fields if key in config})
