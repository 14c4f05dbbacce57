"""Time a Practise page in Chromium, and count the words that a simulated player learns on it.

python benchmarks/practise.py reports/enable/practise-new.html
"""

import shutil
import statistics
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

DENSEST = ("pers/latg/sine/ters", "ligdr/manes/ietil/dsrac/sepes")
TIME_ONE = """(typed) => practise.then(({ rules, dealer }) => {
    const board = typed ? rules.read(typed, (text) => text) : dealer.roll();
    const start = performance.now();
    return [rules.solve(board).size, performance.now() - start];
})"""
TWENTY_BOARDS = """() => practise.then((page) => {
    const [seen, times] = [{}, []];
    page.game = null;
    page.memory.forget();
    while (times.length < 20) {
        const start = performance.now();
        page.deal();
        times.push(performance.now() - start);
        page.page.word.value = [...page.game.paths.keys()].filter((word) => seen[word] >= 2);
        page.finish();
        for (const word of page.game.targets) seen[word] = (seen[word] ?? 0) + 1;
    }
    return [page.memory.learnt.size, times];
})"""
"""A player who knows no word, and finds one once it has twice been shown as a word to learn."""

with sync_playwright() as playwright:
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    page = playwright.chromium.launch(executable_path=chromium).new_page()
    page.goto(Path(sys.argv[1]).resolve().as_uri())
    for board in DENSEST:
        print("{}: {:,} words in {:.1f} ms".format(board, *page.evaluate(TIME_ONE, board)))
    times = [page.evaluate(TIME_ONE, None)[1] for _ in range(100)]
    print(f"100 rolled boards: median {statistics.median(times):.1f} ms, most {max(times):.1f} ms")
    learnt, dealing = zip(*(page.evaluate(TWENTY_BOARDS) for _ in range(10)), strict=True)
    times = [time for some in dealing for time in some]
    print(f"Dealing: median {statistics.median(times):.0f} ms, most {max(times):.0f} ms")
    print(f"Words learnt in twenty boards, by ten players: {min(learnt)} to {max(learnt)}")
