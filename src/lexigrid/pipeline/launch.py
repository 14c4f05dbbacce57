"""All that the Snakefile does besides declaring its rules."""

import atexit
import os
import shlex
import sys
from pathlib import Path
from typing import Any

from lexigrid.config import overridden, read_config
from lexigrid.lexicon.cleaned import load_lexicon
from lexigrid.pipeline import dates, display, garbage, guard, last_words, recovery, startup, status
from lexigrid.pipeline.stages import Stages
from lexigrid.pipeline.steps import Step
from lexigrid.storage import provenance
from lexigrid.storage.files import user_path


class Launch:
    """One reading of the Snakefile. On a cluster, each job reads it again, and only checks less."""

    def __init__(self, workflow: Any, config: dict[str, Any], rules: Any, checkpoints: Any) -> None:
        """These are the Snakefile's own. The keys of the config file are added to `config`."""
        garbage.collect_rarely()
        self._is_main, self._is_dry = workflow.is_main_process, workflow.output_settings.dryrun
        self.cores: int = workflow.resource_settings.cores or 1
        """A cluster's run need not give a number, and `workflow.cores` would then raise."""
        self._is_alone = False
        self.stages = Stages(rules, checkpoints, self._judged if self._is_main else None)
        self._steps: dict[str, Step] = {}
        """By first output."""
        with startup.stopping_on_bad_input():
            config.update(overridden(read_config(), config))
            self.settings, self.sources = startup.check(config, read_files=self._is_main)
            self.main = next(iter(self.sources))
            self.word_lengths = {
                name: set(load_lexicon(source).words["length"].unique())
                for name, source in self.sources.items()
            }
            if self._is_main:
                self._begin()
        # Snakemake puts this path in a shell command as it is, which fails under "My files".
        sys.executable = shlex.quote(sys.executable)

    def rules_are_declared(self) -> None:
        """The Snakefile calls this last."""
        if self._is_alone:
            dates.mend_dates(self.stages)

    def _begin(self) -> None:
        read = [path for source in self.sources.values() for path in source.files]
        read += map(user_path, self.settings.named_files())
        self._inputs = [path.resolve() for path in read]
        self._is_alone = recovery.take_over()
        if self._is_alone:
            dates.mark_start()
        provenance.recall_hashes()
        display.follow(self._steps, self.main, self.cores)
        atexit.register(self._end, Path.cwd())

    def _judged(self, step: Step) -> None:
        if self._steps.get(step.outputs[0]) != step:
            with startup.stopping_on_bad_input():
                guard.check_inputs_are_apart(step.outputs, self._inputs)
                if step.state == "stale":
                    guard.spare_users_files(step.outputs, is_dry=self._is_dry or not self._is_alone)
        self._steps[step.outputs[0]] = step

    def _end(self, folder: Path) -> None:
        os.chdir(folder)  # Snakemake has left it, if it was given --directory.
        provenance.keep_hashes()
        if self._is_dry:
            order = self.stages.names
            steps = sorted(self._steps.values(), key=lambda step: order.index(step.rule))
            status.answer_survey(steps)
        elif self._is_alone:
            recovery.remove_partial_files()
            last_words.mark_old_pages(self.main)
