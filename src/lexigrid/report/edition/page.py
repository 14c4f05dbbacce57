"""The page about one edition of Boggle."""

import polars as pl

from lexigrid.boggle.game.letters import lacking_letters
from lexigrid.lexicon import known
from lexigrid.report import credits
from lexigrid.report.edition import boards, dice, rankings, study
from lexigrid.report.edition import odds as word_odds
from lexigrid.report.edition.search import odds_part
from lexigrid.report.results import EditionResults
from lexigrid.report.settings import ReportSettings
from lexigrid.report.site import Page


def edition_page(results: EditionResults, settings: ReportSettings) -> Page:
    words, edition, rows = results.words, results.edition, settings.top
    rules, odds = edition.rules, edition.odds
    shortest = max(settings.min_length, rules.shortest)
    scored = odds.join(results.scores["word", "zipf", "score"], on="word")
    likeliest_first = scored.sort("probability", "word", descending=[True, False])
    visible = words.for_people(likeliest_first, results.meanings)
    ranked = visible.filter(pl.col("length") >= shortest, pl.col("probability") > 0)
    hidden_odds = odds.filter(pl.col("word").is_in(words.hidden.implode()))
    families = results.families.filter(pl.col("length") >= shortest)
    spelled = pl.col("words").list.eval(words.spell(pl.element()))
    hidden = words.hidden.to_frame("word").select(words.spell(pl.col("word")))["word"]
    sections = [
        boards.averages(edition.summary, results.distributions),
        word_odds.likeliest(ranked, shortest, rows, hidden_odds),
        study.words_worth_learning(results.study, words, results.meanings, shortest, rows),
        rankings.other_rankings(ranked, rows),
        rankings.anagrams(families.with_columns(spelled), hidden, rows),
        boards.vowel_curve(results.vowels, rules.cells, rules.shortest),
        boards.best_board(edition.best, edition.best_rollable, words),
        word_odds.never_rolled(odds, visible, rows),
        dice.the_dice(rules, results.design),
        word_odds.accuracy(odds, visible, results.accuracy),
    ]
    lacking = lacking_letters(words.table["word"], rules)
    content = {
        "rules": rules,
        "edition": results.accuracy,
        "shortest": shortest,
        "hidden_words": len(hidden_odds),
        **{name: part for _, parts in sections for name, part in parts.items()},
    }
    return Page(
        "boggle.html",
        rules.title,
        [finding for found, _ in sections for finding in found],
        content,
        credits=[
            words.corpus["credit"],
            *credits.of_meanings(results.meanings.sources),
            known.CREDIT,
        ],
        data={f"odds-{rules.name}": odds_part(results)},
        notices=[note for note in (rules.note, lacking) if note],
        links={f"practise-{rules.name}.html": "Practise on these boards"},
        picture=edition.best_rollable["faces"] if words.may_show(edition.best_rollable) else (),
    )
