import polars as pl
import pytest
import wordfreq

from lexigrid.lexicon.frequencies import weigh_words


def test_a_stem_sums_its_tokens_and_an_unseen_one_gets_the_smallest_share():
    shares = wordfreq.get_frequency_dict("en")
    walked, unseen = weigh_words(pl.Series(["walked", "qzxjvw"])).to_dicts()
    forms = sum(shares[form] for form in ("walk", "walks", "walked", "walking"))
    assert walked["stem"] == "walk"
    assert walked["frequency"] == pytest.approx(forms, rel=0.005)
    assert walked["zipf"] == wordfreq.zipf_frequency("walked", "en")
    assert (unseen["frequency"], unseen["zipf"]) == (min(shares.values()), 0)
