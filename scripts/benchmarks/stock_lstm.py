"""pointer_generator beside fairseq's stock lstm, on the same words and the same batches."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TypeVar

from benchmarks.bench import PLUGIN, Bench, Row
from fairseq_asada.data.lexicon import SPECIALS
from fairseq_asada.data.prepared import Prepared
from fairseq_asada.data.title_sets import select
from fairseq_asada.data.vocabulary import build_vocabulary
from fairseq_asada.text.tokenizer import fold

WORDS, BATCHES, CORPUS_BATCHES, DECODED_BATCHES = 85_000, 20, 80, 32
ROUNDS = 3
T = TypeVar("T", float, tuple[float, float])
STOCK = (
    "--arch lstm --encoder-embed-dim 128 --decoder-embed-dim 128 --encoder-hidden-size 256 "
    "--decoder-hidden-size 256 --decoder-out-embed-dim 256 --encoder-bidirectional"
).split()
_TRAINING = (
    "--lr 0.15 --clip-norm 2 --max-epoch 2 --log-interval 1 --num-workers 0 "
    "--log-format simple --disable-validation --no-save-optimizer-state --save-interval 2 "
    "--no-epoch-checkpoints --dropout 0"
).split()


def prepared(bench: Bench) -> Prepared:
    folder = bench.work / "paper-data"
    if not folder.exists():
        bench.write("posts/train.jsonl", bench.records["train"])
        bench.write("posts/valid.jsonl", bench.records["valid"])
        bench.write("posts/test.jsonl", bench.records["test"][: DECODED_BATCHES * bench.batch])
        bench.run(
            "fairseq-asada", "prepare", "--source-domain", bench.other_domain, "--target-domain",
            bench.work / "posts", "--keep-target-titles", "--max-target-title-words", 99,
            "--destdir", folder,
        )  # fmt: skip
    return Prepared(folder)


def for_stock(bench: Bench, name: str, training_titles: int | None) -> Path:
    """The same tokens and vocabulary, binarised by fairseq-preprocess."""
    data, folder = prepared(bench), bench.work / name
    if (folder / "bin/test.document-title.title.idx").exists():
        return folder / "bin"
    folder.mkdir(exist_ok=True)
    words = build_vocabulary(data, "target", WORDS, 1).folded[len(SPECIALS) :]
    reserved = ("<s>", "</s>", "<pad>", "<unk>")
    (folder / "words").write_text("".join(f"{w} 1\n" for w in words if w not in reserved))
    for split in ("train", "valid", "test"):
        chosen = select(data, "target", split)
        rows = chosen.rows[:training_titles] if split == "train" else sorted(chosen.rows)
        for side, ragged in (("document", chosen.documents), ("title", chosen.titles)):
            texts = (" ".join(data.lexicon.decode(ragged[row])).replace("\n", "¶") for row in rows)
            (folder / f"{split}.{side}").write_text("".join(f"{fold(text)}\n" for text in texts))
    prefixes = [f"--{split}pref={folder / split}" for split in ("train", "valid", "test")]
    bench.run(
        "fairseq-preprocess", "-s", "document", "-t", "title", *prefixes, "--joined-dictionary",
        "--srcdict", folder / "words", "--destdir", folder / "bin",
    )  # fmt: skip
    return folder / "bin"


def _train(bench: Bench, name: str, *flags: object, timed: int = BATCHES) -> tuple[float, float]:
    """Documents a second in the last ``timed`` updates, and peak memory."""
    (bench.work / name / "checkpoint_last.pt").unlink(missing_ok=True)
    run = bench.run(
        "fairseq-train",
        *flags,
        *_TRAINING,
        "--batch-size",
        bench.batch,
        "--save-dir",
        bench.work / name,
    )
    updates = [second for second, line in run.lines if "train_inner" in line]
    return bench.batch * timed / (updates[-1] - updates[-1 - timed]), run.peak_mib


def _ours(data: Prepared) -> list[object]:
    return [
        data.folder, *PLUGIN, "--arch", "pointer_generator", "--train-on", "target", "--vocabulary",
        "target", "--vocab-size", WORDS, "--min-documents", 1, "--optimizer", "fused_adagrad",
    ]  # fmt: skip


def whole_corpus(bench: Bench) -> Iterator[Row]:
    """Each side's own batches. With many documents of each length, stock's titles pad less."""
    flags = ["--max-update", CORPUS_BATCHES + BATCHES, "--no-save"]
    stock = [for_stock(bench, "stock-all", None), *STOCK, "--optimizer", "adagrad"]
    ours = [*_ours(prepared(bench)), "--criterion", "title_loss"]
    speeds = [_train(bench, "whole", *s, *flags, timed=CORPUS_BATCHES)[0] for s in (ours, stock)]
    yield Row(
        "training on the whole corpus, against stock lstm", speeds[0], speeds[1], "documents/s"
    )


def _decode(bench: Bench, name: str, beam: int, *data: object) -> float:
    run = bench.run(
        "fairseq-generate", *data, "--path", bench.work / name / "checkpoint_last.pt", "--beam",
        beam, "--min-len", 10, "--max-len-b", 10, "--batch-size", bench.batch, "--num-workers", 0,
        "--quiet",
    )  # fmt: skip
    return float(re.findall(r"\(([\d.]+) sentences/s", "".join(line for _, line in run.lines))[0])


def _best_in_turns(*measures: Callable[[], T]) -> list[T]:
    """A shared machine's speed drifts, so the sides take turns and each keeps its best."""
    rounds = [[measure() for measure in measures] for _ in range(ROUNDS)]
    return [max(results) for results in zip(*rounds, strict=True)]


def paper_size(bench: Bench) -> Iterator[Row]:
    data, stock_data = prepared(bench), for_stock(bench, "stock-sample", bench.batch * BATCHES)
    share = bench.batch * BATCHES / data.title_count("target", "train")
    ours = [*_ours(data), "--train-share", share, "--criterion"]
    (stock_speed, stock_memory), (speed, memory), (adversarial, _) = _best_in_turns(
        partial(_train, bench, "stock", stock_data, *STOCK, "--optimizer", "adagrad"),
        partial(_train, bench, "ours", *ours, "title_loss"),
        partial(_train, bench, "adversarial", *ours, "domain_adversarial"),
    )
    yield Row("training, against stock lstm", speed, stock_speed, "documents/s")
    yield Row("its peak memory", memory, stock_memory, "MiB")
    yield Row("adversarial updates, against our plain ones", adversarial, speed, "documents/s")

    for beam in (4, 1):
        speed, stock_speed = _best_in_turns(
            partial(_decode, bench, "ours", beam, data.folder, *PLUGIN),
            partial(_decode, bench, "stock", beam, stock_data),
        )
        yield Row(f"decoding, beam {beam}, against stock lstm", speed, stock_speed, "documents/s")
