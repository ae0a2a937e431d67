"""The default model beside flan-t5-base in transformers, from raw text to finished titles."""

import statistics
import time
from collections.abc import Callable, Iterator

import fairseq_asada
from benchmarks.bench import Bench, Row
from fairseq_asada.pretrained.engines import MAX_TITLE_TOKENS

PEER = "google/flan-t5-base"
PROMPT, PROMPT_WORDS = "Write a title for this question:", 160
PEER_DOCUMENTS, PEER_BATCH, OUR_DOCUMENTS, SINGLES = 32, 8, 6000, 9


def _seconds(titles: Callable[[list[str]], object], texts: list[str]) -> float:
    start = time.perf_counter()
    titles(texts)
    return time.perf_counter() - start


def pretrained(bench: Bench) -> Iterator[Row]:
    import torch
    import transformers

    torch.set_num_threads(bench.threads or torch.get_num_threads())
    tokenizer = transformers.AutoTokenizer.from_pretrained(PEER)
    peer = transformers.AutoModelForSeq2SeqLM.from_pretrained(PEER)
    peer.to("cuda" if torch.cuda.is_available() else "cpu")

    def peer_titles(texts: list[str]) -> None:
        prompts = [" ".join([PROMPT, *text.split()[:PROMPT_WORDS]]) for text in texts]
        prompts.sort(key=lambda prompt: len(tokenizer.encode(prompt)))
        for start in range(0, len(prompts), PEER_BATCH):
            batch = tokenizer(
                prompts[start : start + PEER_BATCH],
                padding=True,
                truncation=True,
                return_tensors="pt",
            )
            tokenizer.batch_decode(
                peer.generate(**batch.to(peer.device), max_new_tokens=MAX_TITLE_TOKENS)
            )

    texts = [record.text for record in bench.records["test"]]
    peer_titles(texts[-1:])  # warms up
    peer_speed = PEER_DOCUMENTS / _seconds(peer_titles, texts[:PEER_DOCUMENTS])
    model = bench.default_model()
    path = bench.write("to-title.jsonl", bench.records["train"][:OUR_DOCUMENTS])
    for flags in ([], ["--beam", "1"]):
        lines = bench.run("fairseq-asada", "title", model, path, *flags).lines
        speed = (len(lines) - 1) / (lines[-1][0] - lines[0][0])
        yield Row(
            f"{' '.join(['title', *flags])}, against {PEER}", speed, peer_speed, "documents/s"
        )
    yield Row("title's first title, against the aim", lines[0][0], 3, "s")

    ours, theirs = (
        statistics.median(_seconds(titles, [text]) for text in texts[:SINGLES]) * 1000
        for titles in (fairseq_asada.load(model).titles, peer_titles)
    )
    yield Row(f"one document, against {PEER}", ours, theirs, "ms")
