"""What a run says while it works. The time left is tested on made-up jobs, with no clock."""

import pytest

from lexigrid.pipeline.steps import Step
from lexigrid.pipeline.tally import JobTally
from lexigrid.squares.shards.forecasts import read_forecast


def jobs(rule, count, state, seconds=0, **wildcards):
    return [Step(rule, wildcards, [f"{rule}{state}{n}"], state, "", seconds) for n in range(count)]


def tally_of(*steps):
    return JobTally({step.outputs[0]: step for some in steps for step in some}, cores=2)


def seconds_left(*steps):
    return tally_of(*steps).seconds_left()


def test_no_time_left_is_shown_before_there_is_evidence():
    ahead = jobs("sample_boards", 10, "stale")
    assert seconds_left(ahead, jobs("sample_boards", 1, "done", 3)) is None
    ended = jobs("sample_boards", 5, "done", 3)
    assert seconds_left(ahead, ended, jobs("build_square_tries", 1, "waiting")) is None
    assert seconds_left(ahead, ended, jobs("clean_dictionary", 5, "done", 99)) == 10 * 3 / 2


def test_a_search_is_announced_once_and_counts_by_its_forecast(built, monkeypatch):
    monkeypatch.chdir(built.folder)
    forecast = read_forecast("data/processed/small/squares/3x3/plan.parquet")
    shards = jobs("search_squares", 4, "stale", dictionary="small", size="3x3")
    assert seconds_left(shards, jobs("other", 5, "done", 1)) == pytest.approx(forecast.seconds / 2)
    tally = tally_of(shards)
    first, second = (tally.start(number, one) for number, one in enumerate(shards[:2]))
    assert first.startswith("Squares of small, 3x3: under 1 s on one core")
    assert second is None
