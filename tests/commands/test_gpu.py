"""What only a GPU can show. The other tests also use one where it is visible."""

import math

import pytest
import torch

import fairseq_asada
from fairseq_asada.evaluation.training_log import parse_line
from tests.helpers import FORMAT_1, read_json, train

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")


@pytest.mark.parametrize("name", sorted(path.name for path in (FORMAT_1 / "models").iterdir()))
def test_a_gpu_writes_the_processors_titles(name):
    texts = read_json(FORMAT_1 / "documents.json")
    on_gpu, on_cpu = (
        fairseq_asada.load(FORMAT_1 / "models" / name, device=device).titles(texts)
        for device in ("cuda", "cpu")
    )
    assert on_gpu == on_cpu


@pytest.mark.parametrize("precision", ["--fp16", "--bf16", "--amp"])
@pytest.mark.parametrize(
    ("arch", "optimizer"),
    [
        ("pointer_generator_small", ["--optimizer", "fused_adagrad", "--lr", 0.15]),
        ("pointer_generator_fast", []),
    ],
)
def test_half_precision_learns_as_float32_does(tmp_path, data, arch, optimizer, precision):
    def last_loss(name, *flags):
        adversary = ["--criterion", "domain_adversarial", "--lambda-ramp", 20, "--clip-norm", 2]
        flags = [*optimizer, *adversary, "--max-update", 60, *flags]
        lines = train(data, tmp_path / name, *flags, arch=arch).stdout.splitlines()
        points = filter(None, map(parse_line, lines))
        return [point["title_loss"] for split, point in points if split == "valid"][-1]

    assert math.isclose(last_loss("half", precision), last_loss("full"), rel_tol=0.15)
