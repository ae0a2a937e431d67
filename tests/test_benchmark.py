"""The benchmark's arithmetic."""

import pytest

from tests.helpers import ROOT


def test_an_updates_time_is_for_the_usual_batch_and_leaves_the_first_updates_out(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    from benchmarks import stock_lstm

    monkeypatch.setattr(stock_lstm, "WARM_UPDATES", 2)
    updates = [(5, 100), (50, 100), (52, 100), (56, 300), (58, 100)]  # 1 s, and 1 s a 100 tokens
    log = [(second, f"train_inner | wps=9, wpb={tokens}, bsz=16") for second, tokens in updates]
    log.append((70, "train | epoch 001 | wpb 140"))
    assert stock_lstm.seconds_of_an_update(log, 200) == pytest.approx(3)
