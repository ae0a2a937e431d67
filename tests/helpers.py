import json
import os
import re
import subprocess
import sys
from pathlib import Path

import torch

from fairseq_asada.checkpoints import read_checkpoint
from fairseq_asada.data.batcher import Batcher, pad_rows
from fairseq_asada.data.lexicon import SPECIALS, Lexicon
from fairseq_asada.data.prepare import prepare
from fairseq_asada.data.profile import Profile
from fairseq_asada.data.settings import PrepareSettings
from fairseq_asada.data.vocabulary import Vocabulary
from fairseq_asada.networks.architectures import build_network
from fairseq_asada.records.record import ReadOptions
from fairseq_asada.text.layer import TextLayer

ROOT = Path(__file__).parents[1]
FORMAT_1 = ROOT / "tests/format1"
PLUGIN = ["--user-dir", "fairseq_asada", "--task", "adversarial_titling"]
ASADA = [sys.executable, "-m", "fairseq_asada"]
RUN = ["run", "--teacher=none"]  # every test that wants no teacher starts its command with this
TEXT_LAYER = TextLayer(200)
WORDS = "the a of is why how to error pump valve slow fix Paris . , ?".split()
TINY = {"embed_dim": 8, "hidden_dim": 8, "doc2vec_dim": 8, "dropout": 0.0, "word_dropout": 0.0}


def environment(**extra):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return {**os.environ, "PATH": path, **extra}


def command(*words, stdin="", ok=True, cwd=ROOT, **variables):
    done = subprocess.run(
        list(map(str, words)),
        input=stdin.encode(),
        capture_output=True,
        cwd=cwd,
        env=environment(**variables),
        timeout=400,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert (done.returncode == 0) == ok, done.stdout[-3000:] + done.stderr[-3000:]
    assert "Traceback" not in done.stderr
    return done


def train(data, folder, *flags, arch="pointer_generator_small", launcher=(), ok=True):
    return command(
        *launcher, "fairseq-train", data, *PLUGIN, "--arch", arch, "--criterion", "title_loss",
        "--optimizer", "fused_adamw", "--lr", "0.01", "--batch-size", "16", "--save-dir", folder,
        "--no-epoch-checkpoints", "--log-format", "json", *flags, ok=ok,
    )  # fmt: skip


def weights(path):
    return read_checkpoint(path)["model"]


def printed(output, kind):
    """The last column of fairseq's D-, H- or S- lines, by id."""
    found = re.findall(rf"^{kind}-(\d+)\t(?:.*\t)?(.*)$", output, re.MULTILINE)
    return [text for _, text in sorted(found, key=lambda pair: int(pair[0]))]


def prepared(destination, source=None, target=None, **settings):
    domains = {"source_domain": [source] * bool(source), "target_domain": [target] * bool(target)}
    return prepare(PrepareSettings(**domains, **settings), ReadOptions(), destination, workers=1)


def read_lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def read_json(path):
    return json.loads(path.read_text())


def vocabulary_of(words=WORDS):
    ones = torch.ones(2, len(SPECIALS) + len(words)).numpy()
    return Vocabulary([*SPECIALS, *words], ones / 10, ones)


def profile_of(vocabulary):
    return Profile(vocabulary, TEXT_LAYER, 1, 4.0)


def network_of(name, vocabulary=None, seed=0, **config):
    """Untrained, with weights large enough that every part of it matters."""
    torch.manual_seed(seed)
    network = build_network({"_name": name, **TINY, **config}, vocabulary or vocabulary_of())
    for parameter in network.parameters():
        torch.nn.init.normal_(parameter, std=0.4)
    if name == "doc2vec_decoder":
        network.encoder.counts[len(SPECIALS) :] = 5
        network.encoder.weights.normal_()
        network.encoder.config.doc2vec_sample = 0
        network.encoder.config.doc2vec_inference_epochs = 10
    return network.eval()


def batch_of(texts, titles, vocabulary=None, domain=0):
    batcher = Batcher(Lexicon(), vocabulary or vocabulary_of(), TEXT_LAYER)
    ids = pad_rows([batcher.lexicon.encode(text.split()) for text in texts])
    rows = [batcher.lexicon.encode(title.split()) for title in titles]
    return batcher.documents(ids, domain), batcher.titles(rows, ids)
