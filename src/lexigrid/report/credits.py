"""What other people's data and code ask us to say about them."""

import re
from collections.abc import Iterable
from importlib import metadata

from lexigrid.lexicon.meanings import notices

WORDFREQ = (
    "word frequencies from wordfreq, by Robyn Speer. Its data, and the figures here that derive "
    "from it, are under CC BY-SA 4.0 (https://creativecommons.org/licenses/by-sa/4.0/). It draws "
    "on the freely available SUBTLEX lists by Marc Brysbaert et al., Google Books Ngram Viewer "
    "(http://books.google.com/ngrams), OpenSubtitles, Wikipedia, ParaCrawl and the Leeds Internet "
    "Corpus"
)
WORDNET = "meanings from WordNet 3.0, © 2006 Princeton University"
GLOSSARY = "meanings from lexigrid’s own glossary, which is model-written"
PREVALENCE_TERMS = (
    ". The norms, and the figures here that derive from them, are under CC BY-NC-SA 4.0 "
    "(https://creativecommons.org/licenses/by-nc-sa/4.0/), which forbids commercial use"
)

BUNDLED = {
    "BSD-3-Clause": (
        "Vega, Vega-Lite, Vega-Embed and Vega-Themes: Copyright (c) 2015-2023, University of "
        "Washington Interactive Data Lab",
        "vega-tooltip: Copyright 2016 Interactive Data Lab and contributors",
        "vega-schema-url-parser: Copyright (c) 2017, Vega",
    ),
    "ISC": (
        "D3, internmap and topojson-client: Copyright Mike Bostock, with parts by Charles Karney, "
        "Ricky Reusser, Cynthia Brewer, Mark Harrower and The Pennsylvania State University",
        "d3-delaunay and delaunator: Copyright Observable, Inc. and Mapbox",
        "semver: Copyright (c) Isaac Z. Schlueter and Contributors",
    ),
    "MIT": (
        "fast-json-patch: Copyright (c) Joachim Wester",
        "json-stringify-pretty-compact: Copyright (c) Simon Lydell",
    ),
}
"""Who holds the rights to what vega.js bundles, by licence. The bundle itself does not say."""
TERMS_FROM = {"BSD-3-Clause": "vl-convert-python", "ISC": "shellingham", "MIT": "rich"}
"""For each licence, a package that is installed with lexigrid and has its standard terms."""


def in_full(credit: str) -> str:
    """The tables name some sources briefly, but their terms ask for more."""
    if "prevalence norms" in credit and "BY-NC-SA" not in credit:
        return credit + PREVALENCE_TERMS
    return WORDFREQ if credit.startswith("wordfreq") else credit


def of_meanings(sources: Iterable[str]) -> list[str]:
    """The credits for meanings from these sources. The dictionary's own need none."""
    named = {notices.DICTIONARY: "", notices.GLOSSARY: GLOSSARY, notices.WORDNET: WORDNET}
    return [credit for one in sources if (credit := named.get(one, f"meanings from {one}"))]


def licences_of(credits: Iterable[str]) -> list[str]:
    """The texts that must go, whole, with every copy of what has these credits."""
    return [notices.WORDNET_NOTICE] if WORDNET in credits else []


def vega_licences() -> str:
    """The notice that must go with every copy of vega.js."""
    sections = [
        "\n".join([f"Under the {licence} licence:", *holders, "", _terms(licence)])
        for licence, holders in BUNDLED.items()
    ]
    return "\n\n\n".join(["vega.js draws the charts. It bundles these libraries.", *sections])


def _terms(licence: str) -> str:
    """A licence's text, without the copyright line of the package that we read it from."""
    try:
        files = metadata.files(TERMS_FROM[licence]) or []
    except metadata.PackageNotFoundError:
        files = []
    for file in files:
        if file.name.startswith("LICENSE"):
            text = file.read_text(encoding="utf-8")
            if terms := re.search(r"^(Redistribution|Permission).*", text, re.M | re.S):
                return terms[0].strip()
    return f"Its terms are at https://spdx.org/licenses/{licence}.html"
