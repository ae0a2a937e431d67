"""A run that is told to stop leaves no process and no half-written file."""

import os
import signal
import subprocess
import time

import pytest

from tests.helpers import ASADA, ROOT, RUN, environment


@pytest.mark.parametrize(
    ("send", "number"), [(os.kill, signal.SIGTERM), (os.killpg, signal.SIGINT)], ids=["TERM", "^C"]
)
def test_a_signal_ends_the_stage_in_training(tmp_path, news, send, number):
    words = [*ASADA, *RUN, "source_only", "--source-domain", news, "--out", tmp_path]
    process = subprocess.Popen(
        [*words, "--", "--max-update", "1000000"], cwd=ROOT, env=environment(), text=True,
        stderr=subprocess.PIPE, start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # as at a terminal
    )  # fmt: skip
    try:
        while not any(tmp_path.glob("work/stages/*/checkpoint_last.pt")):
            assert process.poll() is None
            time.sleep(0.05)
        send(process.pid, number)
        _, shown = process.communicate(timeout=30)  # the pipe ends when its last holder does
    except BaseException:
        os.killpg(process.pid, signal.SIGKILL)
        raise
    assert process.returncode == 128 + number and "Traceback" not in shown
    assert not list(tmp_path.rglob(".partial-*"))
