import os
import subprocess
import sys
import time
from itertools import count, islice

import pytest

from fairseq_asada.errors import UserError
from fairseq_asada.parallel import parallel_map, usable_cores
from tests.helpers import ROOT, command


def test_workers_keep_order_and_wait_for_a_slow_reader():
    jobs = count()
    results = parallel_map(lambda job: (job, os.getpid()), jobs, 2)
    first = list(islice(results, 10))
    time.sleep(0.3)
    assert [job for job, _ in first] == list(range(10))
    assert os.getpid() not in {process for _, process in first}
    assert next(jobs) == 10 + 2 * 2
    results.close()


def test_an_error_in_a_worker_reaches_the_caller_and_the_next_call_works():
    with pytest.raises(ZeroDivisionError):
        list(parallel_map(lambda job: 1 / job, range(-5, 5), 2))
    assert list(parallel_map(abs, range(-5, 0), 2)) == [5, 4, 3, 2, 1]


@pytest.mark.parametrize("good", [0, 2, 9])
def test_a_bad_job_loses_none_of_the_results_before_it(good):
    results = []
    with pytest.raises(ValueError, match="oops"):
        results += parallel_map(abs, map(int, [*range(good), "oops", 1]), 2)
    assert results == list(range(good))


def test_a_dead_worker_gets_a_clear_error():
    with pytest.raises(UserError, match="--threads"):
        list(parallel_map(os._exit, [1] * 4, 2))


def test_workers_let_go_of_the_output_when_the_command_is_killed():
    code = """
import itertools, os
from fairseq_asada.parallel import parallel_map
for result in parallel_map(abs, itertools.count(), 2):
    os.kill(os.getpid(), 9)
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=60, cwd=ROOT)
    assert done.returncode == -9  # and both pipes reached their end


@pytest.mark.parametrize("value", ["", "0", "4,2"])
def test_an_odd_thread_limit_counts_as_none(monkeypatch, value):
    monkeypatch.delenv("OMP_NUM_THREADS")
    unlimited = usable_cores()
    monkeypatch.setenv("OMP_NUM_THREADS", value)
    assert usable_cores() == unlimited
    monkeypatch.setenv("OMP_NUM_THREADS", "37")
    assert usable_cores() == 37


@pytest.mark.skipif(sys.platform != "linux", reason="counts threads in /proc")
def test_one_idle_team_is_started_and_does_not_hold_the_process():
    code = """
import os, torch
from fairseq_asada.threads import stop_spinning
os.environ.pop("OMP_WAIT_POLICY", None)
torch.set_num_threads(2)
before = len(os.listdir("/proc/self/task"))
stop_spinning(), stop_spinning()
print(len(os.listdir("/proc/self/task")) - before)
"""
    assert command(sys.executable, "-c", code).stdout == "2\n"
