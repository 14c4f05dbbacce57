"""The two levels of the filter."""

import polars as pl

from lexigrid.lexicon.childrens_words import childrens_words
from lexigrid.lexicon.cleaned import load_lexicon
from lexigrid.lexicon.letters import Letters
from lexigrid.lexicon.offensive import family_filter, offensive_filter, offensive_texts, text_filter
from lexigrid.lexicon.settings import LexiconSettings, OffensiveSettings
from lexigrid.lexicon.sources import find_source

NOT_FOR_CHILDREN = """ass asses crap crapped crappier anal anuses raped raping sperms scrota spliff
    spliffs porn dildo dildoes peed peeing farted orgies toked heroin penises tits boobies"""
INNOCENT = """as assess class bass grass pass canal analyse annal grape grapes scrape crape rap
    rapped rapping draped hose hoses hoe shell hello heroine heroines method peel peer butter butted
    button title titan cocktail peacock sextet sextant essex pot weed screw teat breast gay lesbian
    bump album cumin spoon scrap scrappy dam dammed muster lustre cluster token stone horn
    booties willies ware wares wared wary warn warm ward dice diet dyed dyeing dine stable staple
    gnu begun skill kiln gravy gravel engrave flue flute fluid pose push slat sloe sly salve comma
    comb wrap choose chock tome tumble polo abbot about parson fetch petal sort kind want tile"""
NOT_AT_BREAKFAST = """tumor tumors polio ulcer cancer virus flu slave slaves abort aborted fetal
    arson die dies died dying dead death corpse tomb kill killed slain slay stab stabbed gun guns
    rifle bombs murders abuse abused bullied sorta innit gonna kinda dunno lemme outta wanna"""


def hidden(usual_level="slurs", **options):
    return set(offensive_filter(OffensiveSettings(**options), Letters(), usual_level))


def test_the_family_level_adds_to_the_slurs_and_spares_innocent_words():
    family = hidden(level="family")
    assert family > hidden() >= {"faggot", "spick", "whoredom", "mulattoes", "bohunks", "quim"}
    assert family >= set(NOT_FOR_CHILDREN.split())
    assert hidden().isdisjoint(NOT_FOR_CHILDREN.split())
    assert family.isdisjoint(INNOCENT.split())


def test_a_level_in_the_settings_beats_the_usual_one():
    assert "porn" in hidden("family")
    assert "porn" not in hidden("family", level="slurs")
    assert hidden("family", hide=False) == set()


def test_asking_for_the_family_filter_beats_the_settings_but_keeps_their_words():
    settings = OffensiveSettings(hide=False, level="slurs", add=["zounds"], allow=["hell"])
    words = set(family_filter(settings, Letters()))
    assert {"porn", "zounds"} <= words
    assert "hell" not in words


def test_the_family_level_passes_the_breakfast_test():
    assert hidden("family") >= set(NOT_AT_BREAKFAST.split())
    assert hidden().isdisjoint(NOT_AT_BREAKFAST.split())


def hidden_definitions(**options):
    texts = pl.Series(["one who inherits when another dies", "a maker of porn", "a small gull"])
    words = text_filter(OffensiveSettings(level="family", **options), Letters())
    return offensive_texts(texts, words, Letters())["text"].to_list()


def test_a_definition_may_mention_death_unless_the_user_hides_the_word():
    assert hidden_definitions() == ["a maker of porn"]
    assert "one who inherits when another dies" in hidden_definitions(add=["die"])


def test_childrens_words_are_real_easy_and_not_hidden():
    words = childrens_words()
    assert words <= set(load_lexicon(find_source("en_us", LexiconSettings())).words["word"])
    assert words >= {"cat", "oat", "frog", "igloo", "jumps", "puppy"}
    assert words.isdisjoint({"ere", "agar", "lien", "aegis", "ester", "tenet", *hidden("family")})
