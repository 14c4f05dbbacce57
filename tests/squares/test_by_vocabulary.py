import pytest

from fills import runs_of
from lexigrid.config import load_config
from lexigrid.lexicon.tasks import open_dictionary
from lexigrid.squares import tasks
from lexigrid.squares.rank import finished_search
from lexigrid.squares.settings import SquaresSettings
from lexigrid.squares.shards import grid_folder, shard
from lexigrid.squares.shards.grid_folder import count_shards, needs_frequencies
from lexigrid.squares.shards.methods import search_for
from lexigrid.squares.shards.tasks import plan_search, prepare_search, run_shard
from lexigrid.storage.schemas.shards import PLAN
from lexigrid.storage.schemas.squares import BY_VOCABULARY
from project import SMALL_LIST
from twins import grids_of


def by_vocabulary(words, settings, folder, *, keep_all, give_zipf):
    """Every step that the workflow takes."""
    query, plan = settings.query(3), folder / "plan.parquet"
    vocabulary, tries = prepare_search(settings, "3", words.words, words.zipf)
    search = search_for(query, vocabulary["word"], tries)
    PLAN.write(
        plan_search(search, folder, shard_seconds=1e-3, keep_all=keep_all, max_gigabytes=1), plan
    )
    assert needs_frequencies(plan, keep_all=keep_all) != keep_all
    shards = [folder / f"{number}.parquet" for number in range(count_shards(plan))]
    options = {"logs": folder, "keep_all": keep_all, "zipf": words.zipf if give_zipf else None}
    results = [run_shard(search, plan, *numbered, **options) for numbered in enumerate(shards)]
    counts, tallies = zip(*results, strict=True)
    return tasks.rank_grids(
        *(query, search.vocabulary, words.lexicon, words.frequencies, search.vocabulary.head(2)),
        shards=shards,
        counts=counts,
        tallies=tallies,
        keep_all=keep_all,
        count=1,
        effort=1,
        min_zipf=settings.min_zipf,
    ).by_vocabulary


@pytest.mark.kernel
@pytest.mark.parametrize(
    ("keep_all", "give_zipf", "keys"),
    [
        (True, False, {}),
        (True, False, {"mode": "symmetric", "min_zipf": 3.05}),
        (False, True, {"mode": "any", "word": "ore"}),
        (False, False, {}),
    ],
)
def test_each_floor_has_the_grids_of_its_words(project, monkeypatch, keep_all, give_zipf, keys):
    """Hardly any grid is stored without `keep_all`, and ranking gives up at once if it may."""
    monkeypatch.chdir(project.folder)
    for module in (tasks, shard, grid_folder):
        monkeypatch.setattr(module, "FEW", 2)
    monkeypatch.setattr(finished_search, "MOST_WORK", 0)
    project.write("words.txt", [word for word in SMALL_LIST if len(word) == 3])
    words, settings = (
        open_dictionary("words.txt", load_config()),
        SquaresSettings(sizes=[3], **keys),
    )
    table = by_vocabulary(words, settings, project.folder, keep_all=keep_all, give_zipf=give_zipf)
    BY_VOCABULARY.check(table.schema)

    zipf = dict(words.zipf.rows()) | dict.fromkeys(settings.words, 9)
    grids = grids_of(list(zipf), 3, 3, settings.mode, word=settings.word)
    rarest = [min(map(zipf.get, runs_of(grid))) for grid in grids]
    floors = [tenths / 10 for tenths in range(31 if settings.min_zipf else 0, 61)]
    assert table.rows() == [
        (floor, sum(z >= floor for z in zipf.values()), sum(z >= floor for z in rarest))
        for floor in floors
    ]
    assert table["grids"].n_unique() > 2
