"""Read WordNet's database files into one table, with a row for each sense of each word.

NLTK's reader makes an object for every synset, which is too slow for a whole dictionary. So the
same files are read here a column at a time, and a test holds the two readers equal. The lines are

    index.noun   tern n 1 3 @ ~ #m 1 0 02043063                 a word's synsets, commonest first
    data.noun    02043063 05 n 01 tern 0 003 @ ... | small slender gull ...; "an example"
    cntlist.rev  run%1:04:01:: 1 18                             sense 1 of the noun was met 18 times
    noun.exc     geese goose                                    a form that breaks the rules
"""

from enum import IntEnum

import polars as pl

from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.meanings.wordnet_download import PARTS, WordNet
from lexigrid.lexicon.offensive import text_filter
from lexigrid.lexicon.settings import OffensiveSettings

PART_NUMBERS = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
OFFENSIVE_USAGES = ("disparagement", "ethnic slur", "obscenity")
ODD_USAGES = ("archaism", "slang", "trade name", "trademark", "combining form")
OFFENSIVE_GLOSS = (
    r"(offensive (term|name|slang|word)|derogatory|disparaging|ethnic slur|obscene|"
    r"vulgar (slang|term)|slang for|street names?|homosexual|promiscuous|unchaste|lewd)"
)
MILD = ("sex", "sexes", "drug", "drugs", "virgin", "hell", "butt", "cock", "prick")
"""Hidden words that too many innocent glosses hold for them to count against a sense."""
MEASURES = "23"
"""The number by which a line of data.noun marks a unit or an amount."""
WORD_OR_PHRASE = "^([A-Za-z.'-]+|[a-z'-]+ [a-z'-]+)$"

line, tokens, written = pl.col("line"), pl.col("tokens"), pl.col("written")


class Standing(IntEnum):
    """How fit a sense is to be a word's meaning, best first."""

    EVERYDAY = 0
    ODD = 1
    """Archaic, slang, a trade name or a clipped word, or with a gloss that defines nothing."""
    OFFENSIVE = 2
    PHRASE = 3
    """Written with spaces, hyphens or full stops, which a grid leaves out."""
    NAME = 4
    """Written with a capital, or an acronym such as `rpm`."""


def read_senses(wordnet: WordNet) -> pl.DataFrame:
    """base, part, uses, standing, written, gloss, synonyms and examples; best sense first.

    `uses` is how often the sense was met in WordNet's tagged texts. `synonyms` are joined by
    commas, and `examples` is a text in which each has double quotes.
    """
    synsets = _with_usage(pl.concat(_synsets(wordnet, part) for part in PARTS))
    lemma, names = pl.col("lemma"), pl.col("names")
    members = (
        synsets.with_row_index("synset")
        .select("synset", "part", "offset", written=names, head=names.list.first())
        .explode("written")
        .filter(written.str.contains(WORD_OR_PHRASE))
        .with_columns(lemma=written.str.to_lowercase(), rude=written.is_in(_rude_words()))
        .with_columns(pl.col("rude") & (pl.col("rude").sum().over("synset") > 1))
    )
    senses = (
        pl.concat(_index(wordnet, part) for part in PARTS)
        .join(members, on=["part", "offset", "lemma"])
        .join(_uses(wordnet), on=["lemma", "part", "number"], how="left")
        .with_columns(pl.col("uses").fill_null(0), base=lemma.str.replace_all("[^a-z]", ""))
    )
    senses = senses.hstack(
        synsets.select("offensive", "odd", "links", "derived", "measure", initials=_initials())[
            senses["synset"]
        ]
    )
    # Senses that are seldom met are in no useful order. The everyday one tends to be headed by the
    # word and to have many links: `lynx` the cat has seven, and the web browser one. It tends
    # to have words derived from it, and not to be a unit of measure.
    prominence = (pl.col("links") - 1).clip(1, 8).log(2) - 0.3 * pl.col("number")
    liking = pl.col("uses") + 1.5 * (written == pl.col("head")) + 0.7 * prominence
    liking += pl.col("derived").cast(pl.Int8) - pl.col("measure").cast(pl.Int8)
    senses = senses.with_columns(standing=_standing()).sort(
        "base", "part", "standing", -liking, "number", "written"
    )
    texts = synsets.select("gloss", names.list.join(",").alias("synonyms"), "examples")
    return senses.select("base", "part", "uses", "standing", written).hstack(
        texts[senses["synset"]]
    )


def _initials() -> pl.Expr:
    """Of each of a synset's phrases: `rpm`, for `revolutions per minute`."""
    phrase = pl.element().filter(pl.element().str.contains(" ", literal=True))
    return pl.col("names").list.eval(phrase.str.replace_all(r"(\w)\w*\W*", "${1}"))


def _standing() -> pl.Expr:
    head = pl.col("head")
    shortened = (written.str.len_bytes() <= 3) & head.str.starts_with(written) & (head != written)
    acronym = ~written.str.contains("[aeiouy]") | pl.col("initials").list.contains(written)
    tests = {
        Standing.NAME: (written != pl.col("lemma")) | acronym,
        Standing.PHRASE: written != pl.col("base"),
        Standing.OFFENSIVE: pl.col("offensive") | pl.col("rude"),
        Standing.ODD: pl.col("odd") | shortened,
    }
    found = [pl.when(test).then(standing.value) for standing, test in tests.items()]
    return pl.coalesce(*found, Standing.EVERYDAY.value).cast(pl.Int8)


def read_exceptions(wordnet: WordNet) -> pl.DataFrame:
    """word, base and part, for the forms that WordNet lists as irregular."""
    tables = (_lines(wordnet, f"{part}.exc").with_columns(part=pl.lit(part)) for part in PARTS)
    listed = pl.concat(tables).select("part", tokens=line.str.strip_chars().str.split(" "))
    pairs = listed.select(word=tokens.list.first(), base=tokens.list.slice(1), part="part")
    return pairs.explode("base")


def _lines(wordnet: WordNet, name: str) -> pl.DataFrame:
    """Without the licence, whose lines start with a space."""
    lines = wordnet.read(name).decode(errors="replace").splitlines()
    return pl.DataFrame({"line": lines}, {"line": pl.String}).filter(line.str.contains(r"^\S"))


def _index(wordnet: WordNet, part: str) -> pl.DataFrame:
    lemma = line.str.splitn(" ", 2).struct[0].str.replace_all("_", " ", literal=True)
    return (
        _lines(wordnet, f"index.{part}")
        .select(lemma=lemma, part=pl.lit(part), offset=line.str.extract_all("[0-9]{8}"))
        .with_columns(number=pl.int_ranges(1, pl.col("offset").list.len() + 1, dtype=pl.Int16))
        .explode("offset", "number")
    )


def _synsets(wordnet: WordNet, part: str) -> pl.DataFrame:
    head, text = pl.col("field_0"), pl.col("field_1")
    count = head.str.slice(14, 2).str.to_integer(base=16)
    members = head.str.slice(17).str.replace(" [0-9]{3} [^0-9].*", "")
    names = members.str.replace_all(r"\((a|p|ip)\)", "").str.replace_many({" ": ",", "_": " "})
    gloss = text.str.replace(r'[;:,] *(e\.g\.,?|as in)? *".*', "").str.strip_chars(" ;:")
    return (
        _lines(wordnet, f"data.{part}")
        .select(line.str.splitn(" | ", 2))
        .unnest("line")
        .select(
            part=pl.lit(part),
            offset=head.str.head(8),
            names=names.str.split(",").list.head(2 * count).list.gather_every(2),
            links=head.str.count_matches(" 0000", literal=True),
            derived=head.str.contains(" + ", literal=True),
            measure=head.str.slice(9, 2) == MEASURES,
            usages=head.str.extract_all(";u [0-9]{8} n 0000"),
            gloss=gloss.str.replace_all("`", "'", literal=True),
            examples=text.str.slice(gloss.str.len_chars()).str.strip_chars(" ;:"),
        )
    )


def _with_usage(synsets: pl.DataFrame) -> pl.DataFrame:
    """Add `offensive` and `odd`, by WordNet's own labels and by the words of the gloss."""
    named = synsets.select("offset", "part", name=pl.col("names").list.first()).filter(part="noun")

    def labelled(usages: tuple[str, ...]) -> pl.Expr:
        labels = named.filter(pl.col("name").is_in(usages))["offset"]
        return (
            pl.col("usages")
            .list.eval(pl.element().str.slice(3, 8).is_in(labels.implode()))
            .list.any()
        )

    gloss = pl.col("gloss")
    spaced = pl.format(" {} ", gloss.str.replace_many(list("(),;:'-"), [" "] * 7))
    rude = spaced.str.contains_any([f" {word} " for word in _rude_words() if word not in MILD])
    offensive = labelled(OFFENSIVE_USAGES) | gloss.str.contains(OFFENSIVE_GLOSS) | rude
    remark = (pl.col("part") == "noun") & gloss.str.contains(
        "^(widely )?(cultivated|used) (in|as) "
    )
    return synsets.with_columns(offensive=offensive, odd=labelled(ODD_USAGES) | remark)


def _rude_words() -> list[str]:
    return text_filter(OffensiveSettings(level="family"), Letters()).to_list()


def _uses(wordnet: WordNet) -> pl.DataFrame:
    fields = line.str.extract_groups(r"^(?<lemma>[^%]+)%(?<part>\d)\S* (?<number>\d+) (?<uses>\d+)")
    return (
        _lines(wordnet, "cntlist.rev")
        .select(fields)
        .unnest("line")
        .group_by("lemma", pl.col("part").replace(PART_NUMBERS), pl.col("number").cast(pl.Int16))
        .agg(pl.col("uses").cast(pl.Int32).max())
    )
