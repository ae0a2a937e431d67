"""Stops torch's idle threads from spinning in fairseq's commands."""

import os
import threading
from functools import cache

import torch


@cache
def stop_spinning() -> None:
    """Make torch's threads sleep while they wait, after OMP_WAIT_POLICY has already been read.

    They otherwise spin, and run several times slower once another process takes a core. GNU OpenMP
    stops that when it has more threads than cores, so a second team is started and left idle.
    """
    if "OMP_WAIT_POLICY" in os.environ or torch.get_num_threads() == 1:
        return
    started = threading.Event()

    def hold_a_team() -> None:
        torch.ones(1_000_000)
        started.set()
        threading.Event().wait()

    threading.Thread(target=hold_a_team, daemon=True).start()
    started.wait(1)
