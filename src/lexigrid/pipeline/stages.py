"""Tell Snakemake which of our jobs must run, by the records of what each result was made from.

Snakemake goes by dates, which a touch or a backdated edit fools. So each of our rules has one more
input: THIS_RUN, a file that is written as a run starts. For a job that is current it is `ancient`.
For any other it is a newer input, so Snakemake runs the job and all that follows it.

A job is *current* if its record holds and the jobs that made its inputs are current. One that
follows a checkpoint is judged once that has run, and so is spared if its inputs came out the same.
Rules of the user's are left to Snakemake's ordinary checks.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

from snakemake.io import ancient

from lexigrid import SNAKEFILE
from lexigrid.pipeline.steps import THIS_RUN, State, Step
from lexigrid.storage import provenance
from lexigrid.storage.fingerprint import code_hash
from lexigrid.storage.provenance import Recipe


class Wildcards(dict[str, str]):
    """As the functions in a rule expect them: `wildcards.size`, or `**wildcards`."""

    __getattr__ = dict.__getitem__


@dataclass(frozen=True)
class _Declared:
    inputs: list[Any]
    why_else: Callable[[Wildcards], str | None] | None


class Stages:
    def __init__(self, rules: Any, checkpoints: Any, watch: Callable[[Step], None] | None) -> None:
        """`watch` hears each verdict. Without it nothing is judged, as in a job on a cluster."""
        self._rules, self._checkpoints, self._watch = rules, checkpoints, watch
        self._declared: dict[str, _Declared] = {}
        self._current: dict[str, set[str]] = {}
        """By first output, each job that is known to be current, with its `undated` inputs."""
        self.maker_of = cache(self._maker_of)

    def needs(
        self, rule: str, why_else: Callable[[Wildcards], str | None] | None = None, **inputs: Any
    ) -> dict[str, Any]:
        """The `input:` of one of our rules: patterns, lists of them, or functions that give paths.

        `why_else` may give a reason to run that no record shows.
        """
        self._declared[rule] = _Declared(list(inputs.values()), why_else)
        named = {name: partial(self._input, rule, given) for name, given in inputs.items()}
        return {"this_run": partial(self._this_run, rule), **named}  # It judges, so it goes first.

    @property
    def names(self) -> list[str]:
        """Of our rules, in the order of the Snakefile."""
        return list(self._declared)

    def undated(self, inputs: Iterable[str]) -> set[str]:
        """Those of a job's inputs that a checkpoint made or read. Their dates do not matter.

        No others may be `ancient`: Snakemake does not look at the jobs behind an ancient input
        while the job that makes it has yet to run.
        """
        jobs = {path: self.maker_of(path) for path in inputs}
        made = [path for path, job in jobs.items() if job and hasattr(self._checkpoints, job[0])]
        records = filter(None, map(provenance.read_record, made))
        return {*made, *(path for record in records for path in record.recipe.inputs)}

    def _input(self, rule: str, given: Any, wildcards: Any) -> Any:
        """A path or a list of them, as `given` is."""
        undated = self._current.get(self._outputs(rule, wildcards)[0], ())
        given = given(wildcards) if callable(given) else given
        paths = [ancient(path) if path in undated else path for path in _paths([given], wildcards)]
        return paths[0] if isinstance(given, str) else paths

    def _outputs(self, rule: str, wildcards: Any) -> list[str]:
        return list(_paths(getattr(self._rules, rule).output, wildcards))

    def _this_run(self, rule: str, wildcards: Any) -> Any:
        must_run = self._watch and not self._is_current(rule, Wildcards(wildcards.items()))
        return str(THIS_RUN) if must_run else ancient(str(THIS_RUN))

    def _is_current(self, rule: str, wildcards: Wildcards) -> bool:
        outputs = self._outputs(rule, wildcards)
        if outputs[0] in self._current or self.maker_of(outputs[0]) != (rule, wildcards):
            return True  # Snakemake also asks about rules that it then passes over for another.

        def verdict(state: State, why: object = "") -> bool:
            if self._watch:
                self._watch(Step(rule, dict(wildcards), outputs, state, str(why)))
            return state == "current"

        declared, params = self._declared[rule], getattr(self._rules, rule).params
        settings = {
            name: value(wildcards) if callable(value) else value for name, value in params.items()
        }
        if len(params) > len(settings):
            raise TypeError(f"rule {rule}: give every param a name, so that it is recorded.")
        recipe = Recipe.of(code_hash(script_of(rule)), settings, inputs=())
        if why := provenance.why_stale(recipe, outputs):
            return verdict("stale", why)
        if why_else := declared.why_else and declared.why_else(wildcards):
            return verdict("stale", why_else)

        verdict("waiting")  # This stands if Snakemake stops us here, to run a checkpoint first.
        inputs = list(_paths(declared.inputs, wildcards))
        makers = list(filter(None, map(self.maker_of, inputs)))
        for maker, theirs in makers:
            if checkpoint := getattr(self._checkpoints, maker, None):
                checkpoint.get(**theirs)
        if not all(self._is_current(*maker) for maker in makers):
            return False
        if why := provenance.changed_inputs(inputs, outputs[0]):
            return verdict("stale", why)
        self._current[outputs[0]] = self.undated(inputs)
        return verdict("current")

    def _maker_of(self, path: str) -> tuple[str, Wildcards] | None:
        """The job that makes a file. As in Snakemake, a rule with no wildcards comes first."""
        found = [
            (rule, Wildcards(match.groupdict()))
            for rule in self._declared
            for pattern in getattr(self._rules, rule).output
            if (match := _regex(str(pattern)).fullmatch(path))
        ]
        return min(found, key=lambda job: len(job[1]), default=None)


def script_of(rule: str) -> Path:
    return Path(SNAKEFILE).parent / f"workflow/scripts/{rule}.py"


def _paths(given: Iterable[Any], wildcards: Any) -> Iterator[str]:
    for one in given:
        if isinstance(one, str):
            yield str(one).format_map(dict(wildcards.items()))
        else:
            yield from _paths([one(wildcards)] if callable(one) else one, wildcards)


@cache
def _regex(pattern: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>[^/]+)", re.escape(pattern)))
