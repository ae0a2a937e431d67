"""Invariants of the real fairseq-train."""

import pytest
import torch

from tests import corpora
from tests.helpers import prepared, train, weights

ADVERSARIAL = ["--criterion", "domain_adversarial", "--lambda-ramp", "6"]


def assert_same(first, second, **tolerance):
    torch.testing.assert_close(
        weights(first), weights(second), **(tolerance or {"atol": 0, "rtol": 0})
    )


@pytest.mark.parametrize("arch", ["pointer_generator_small", "pointer_generator_fast"])
def test_a_resume_equals_an_unbroken_run(tmp_path, data, arch):
    """An epoch has 8 updates, so the break is inside one. The last call has nothing left to do."""
    train(data, tmp_path / "whole", *ADVERSARIAL, "--max-update", 20, arch=arch)
    for updates in (10, 20, 20)[: 3 if arch.endswith("small") else 2]:
        train(data, tmp_path / "parts", *ADVERSARIAL, "--max-update", updates, arch=arch)
    assert_same(tmp_path / "whole/checkpoint_last.pt", tmp_path / "parts/checkpoint_last.pt")


def test_patience_survives_a_resume(tmp_path, data):
    flags = ["--lr", 0, "--stop-min-lr", -1, "--patience", 3]  # so that it never improves
    train(data, tmp_path, *flags, "--max-epoch", 3)
    log = train(data, tmp_path, *flags, "--max-epoch", 9).stdout
    assert "end of epoch 4" in log and "end of epoch 5" not in log


def test_the_target_domains_titles_change_no_weight(tmp_path, news, tickets):
    untitled = [{"text": row["text"]} for row in corpora.tickets(150)]
    folders = [
        prepared(tmp_path / "without", news, corpora.write_splits(tmp_path / "untitled", untitled)),
        prepared(tmp_path / "with", news, tickets, keep_target_titles=True),
    ]
    for data in folders:
        flags = [*ADVERSARIAL, "--train-on", "salient,artificial", "--max-update", 8]
        train(data.folder, data.folder / "trained", *flags, arch="pointer_generator_fast")
    assert_same(*(data.folder / "trained/checkpoint_best.pt" for data in folders))
    assert folders[0].manifest["digest"] == folders[1].manifest["digest"]


def test_a_nan_stops_training_and_spares_the_last_checkpoint(tmp_path, data):
    train(data, tmp_path, "--max-update", 2)
    ruinous = ["--optimizer-overrides", "{'weight_decay': 1e38}", "--max-update", 7]
    assert "NaN" in train(data, tmp_path, *ruinous, ok=False).stderr
    assert all(w.isfinite().all() for w in weights(tmp_path / "checkpoint_last.pt").values())


def test_bf16_trains_without_a_tpu(tmp_path, data):
    train(data, tmp_path, "--bf16", "--max-update", 2, arch="abs")
    assert all(w.isfinite().all() for w in weights(tmp_path / "checkpoint_last.pt").values())


def test_zero_target_titles_are_refused(tmp_path, data):
    done = train(data, tmp_path, "--target-titles", 0, "--max-update", 1, ok=False)
    assert done.stderr.startswith("error: --target-titles takes a number above 0 or 'all'")
