import socket
import sys

import torch

from tests.helpers import train, weights

FLAGS = ["--criterion", "domain_adversarial", "--lambda-ramp", 4, "--dropout", 0]
FLAGS += ["--optimizer", "fused_adagrad", "--lr", 0.15]

# fairseq saves only on rank 0, so this stands in for its script and keeps every rank's weights.
SAVING_EVERY_RANK = """
import os, sys, torch
from fairseq_cli import train
from fairseq.trainer import Trainer

step, folder = Trainer.train_step, sys.argv[1]

def step_and_save(self, *args):
    log = step(self, *args)
    torch.save({"model": self.get_model().state_dict()}, f"{folder}/rank{os.environ['RANK']}.pt")
    return log

Trainer.train_step = step_and_save
sys.argv = sys.argv[2:]
train.cli_main()
"""


def test_two_ranks_with_a_resume_equal_one_process_with_the_doubled_batch(tmp_path, data):
    train(data, tmp_path / "one", *FLAGS, "--batch-size", 16, "--max-update", 10)
    (tmp_path / "launch.py").write_text(SAVING_EVERY_RANK)
    for updates in (5, 10):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        launcher = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node", 2]
        launcher += [
            "--master-addr",
            "127.0.0.1",
            "--master-port",
            port,
            tmp_path / "launch.py",
            tmp_path,
        ]
        flags = [*FLAGS, "--batch-size", 8, "--max-update", updates]
        train(data, tmp_path / "two", *flags, launcher=launcher)
    first, second = weights(tmp_path / "rank0.pt"), weights(tmp_path / "rank1.pt")
    torch.testing.assert_close(first, second, atol=0, rtol=0)
    torch.testing.assert_close(
        first, weights(tmp_path / "one/checkpoint_last.pt"), atol=1e-5, rtol=1e-4
    )
