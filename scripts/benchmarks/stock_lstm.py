"""pointer_generator beside fairseq's stock lstm, on the whole corpus and the default vocabulary."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from benchmarks.bench import PLUGIN, Bench, Row
from fairseq_asada.data.lexicon import SPECIALS
from fairseq_asada.data.prepared import Prepared
from fairseq_asada.data.title_sets import select
from fairseq_asada.data.vocabulary import build_vocabulary
from fairseq_asada.text.tokenizer import fold

WARM_UPDATES, TIMED_UPDATES = 4, 64
STOCK = (
    "--arch lstm --encoder-embed-dim 128 --decoder-embed-dim 128 --encoder-hidden-size 256 "
    "--decoder-hidden-size 256 --decoder-out-embed-dim 256 --encoder-bidirectional"
).split()
_OURS = "--arch pointer_generator --train-on target --optimizer fused_adagrad".split()
_TRAINING = (
    "--lr 0.15 --clip-norm 2 --dropout 0 --log-interval 1 --log-format simple --num-workers 0 "
    "--disable-validation --no-save-optimizer-state --no-epoch-checkpoints"
).split()


def prepared(bench: Bench) -> Prepared:
    folder = bench.work / "paper-data"
    if not folder.exists():
        bench.write("posts/train.jsonl", bench.records["train"])
        bench.write("posts/valid.jsonl", bench.records["valid"])
        bench.write("posts/test.jsonl", bench.records["test"])
        bench.run(
            "fairseq-asada", "prepare", "--source-domain", bench.other_domain, "--target-domain",
            bench.work / "posts", "--keep-target-titles", "--max-target-title-words", 99,
            "--destdir", folder,
        )  # fmt: skip
    return Prepared(folder)


def for_stock(bench: Bench) -> Path:
    """The same tokens and vocabulary, binarised by fairseq-preprocess."""
    from fairseq_asada.tasks.adversarial_titling import TitlingConfig  # it loads fairseq

    data, folder = prepared(bench), bench.work / "stock-data"
    if (folder / "bin/test.document-title.title.idx").exists():
        return folder / "bin"
    folder.mkdir(exist_ok=True)
    defaults = TitlingConfig.vocabulary, TitlingConfig.vocab_size, TitlingConfig.min_documents
    words = build_vocabulary(data, *defaults).folded[len(SPECIALS) :]
    reserved = ("<s>", "</s>", "<pad>", "<unk>")
    (folder / "words").write_text("".join(f"{w} 1\n" for w in words if w not in reserved))
    for split in ("train", "valid", "test"):
        chosen = select(data, "target", split)
        rows = sorted(chosen.rows)
        for side, ragged in (("document", chosen.documents), ("title", chosen.titles)):
            texts = (" ".join(data.lexicon.decode(ragged[row])).replace("\n", "¶") for row in rows)
            (folder / f"{split}.{side}").write_text("".join(f"{fold(text)}\n" for text in texts))
    prefixes = [f"--{split}pref={folder / split}" for split in ("train", "valid", "test")]
    bench.run(
        "fairseq-preprocess", "-s", "document", "-t", "title", *prefixes, "--joined-dictionary",
        "--srcdict", folder / "words", "--destdir", folder / "bin", "--workers", os.cpu_count(),
    )  # fmt: skip
    return folder / "bin"


def _train(bench: Bench, name: str, *flags: object) -> tuple[float, float]:
    """Documents a second, in batches that the command itself draws, and peak memory."""
    (bench.work / name / "checkpoint_last.pt").unlink(missing_ok=True)
    run = bench.run(
        "fairseq-train", *flags, *_TRAINING, "--max-update", WARM_UPDATES + TIMED_UPDATES,
        "--batch-size", bench.batch, "--save-dir", bench.work / name,
    )  # fmt: skip
    titled = select(prepared(bench), "target", "train")
    usual_tokens = bench.batch * (titled.titles.lengths[titled.rows].mean() + 1)
    return bench.batch / seconds_of_an_update(run.lines, usual_tokens), run.peak_mib


def seconds_of_an_update(log: list[tuple[float, str]], tokens: float) -> float:
    """For a batch with this many title tokens, by a straight line through the timed updates.

    Each side draws other batches, whose titles are by chance up to a tenth longer or shorter
    than the corpus's. A plain mean would be off by nearly as much.
    """
    found = [(second, re.search(r"train_inner.* wpb=([\d.]+)", line)) for second, line in log]
    ends, sizes = np.array([(second, float(wpb[1])) for second, wpb in found if wpb]).T
    line = np.polyfit(sizes[WARM_UPDATES:], np.diff(ends)[WARM_UPDATES - 1 :], 1)
    return float(np.polyval(line, tokens))


def _decode(bench: Bench, name: str, beam: int, *data: object) -> float:
    run = bench.run(
        "fairseq-generate", *data, "--path", bench.work / name / "checkpoint_last.pt", "--beam",
        beam, "--min-len", 10, "--max-len-b", 10, "--batch-size", bench.batch, "--num-workers", 0,
        "--quiet",
    )  # fmt: skip
    return float(re.findall(r"\(([\d.]+) sentences/s", "".join(line for _, line in run.lines))[0])


def paper_size(bench: Bench) -> Iterator[Row]:
    data, stock_data = [prepared(bench).folder, *PLUGIN], for_stock(bench)
    ours = [*data, *_OURS, "--criterion"]
    stock = [stock_data, *STOCK, "--optimizer", "adagrad"]

    speed, memory = _train(bench, "ours", *ours, "title_loss")
    stock_speed, stock_memory = _train(bench, "stock", *stock)
    yield Row("training, against stock lstm", speed, stock_speed, "documents/s")
    yield Row("its peak memory", memory, stock_memory, "MiB")
    by_titles, _ = _train(bench, "unsaved", *ours, "title_loss", "--sort-titles", "--no-save")
    yield Row("training with --sort-titles", by_titles, stock_speed, "documents/s")
    if not torch.cuda.is_available():
        everywhere = replace(bench, threads=None)
        threaded, _ = _train(everywhere, "unsaved", *ours, "title_loss", "--no-save")
        stock_threaded, _ = _train(everywhere, "unsaved", *stock, "--no-save")
        yield Row("training on all threads", threaded, stock_threaded, "documents/s")
    adversarial, _ = _train(bench, "unsaved", *ours, "domain_adversarial", "--no-save")
    yield Row("adversarial updates, against our plain ones", adversarial, speed, "documents/s")

    for beam in (4, 1):
        speeds = _decode(bench, "ours", beam, *data), _decode(bench, "stock", beam, stock_data)
        yield Row(f"decoding, beam {beam}, against stock lstm", *speeds, "documents/s")
