import signal
import subprocess
import time

import psutil

from lexigrid.pipeline.command_line import snakemake_command
from project import BIN, SMALL_LIST


def test_ctrl_c_gets_through_to_a_sample_that_would_take_months(project):
    words = ["--dictionary", project.write("small.txt", SMALL_LIST)]
    project.lexigrid("sample", "--boards", 1, *words)
    command = [BIN / "lexigrid", "sample", "--boards", str(10**13), *words]
    with subprocess.Popen(command, cwd=project.folder) as sample:
        try:
            while psutil.Process(sample.pid).cpu_times().user < 3 and sample.poll() is None:
                time.sleep(0.05)
            sample.send_signal(signal.SIGINT)
            assert sample.wait(timeout=120) == 130
        finally:
            sample.kill()


def test_ctrl_c_while_snakemake_is_still_loading_prints_no_traceback(project):
    command = snakemake_command(["--dry-run"])
    command.insert(1, "-Ximporttime")
    with subprocess.Popen(command, cwd=project.folder, stderr=subprocess.PIPE, text=True) as run:
        next(line for line in run.stderr if "snakemake.common" in line)
        run.send_signal(signal.SIGINT)
        assert "Traceback" not in run.stderr.read()
    assert run.returncode == -signal.SIGINT
