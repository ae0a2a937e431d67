"""A frozen doc2vec (dbow) encoder, after Lau and Baldwin (2016). gensim does the arithmetic."""

import copy
import hashlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple, dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from fairseq_asada.data.corpus import Corpus
from fairseq_asada.data.lexicon import SPECIALS
from fairseq_asada.errors import UserError
from fairseq_asada.options import option
from fairseq_asada.parallel import chunked

_INFERENCE_RATES = (0.01, 0.0001)  # first and last
_INFERENCE_CALLS = 10  # the rate falls in this many steps; each call makes many passes


@dataclass
class Doc2VecConfig:
    doc2vec_dim: int = option(300, "width of document vectors")
    doc2vec_words: int = option(20, "how many of a document's first words are encoded")
    doc2vec_epochs: int = option(20, "passes over the training documents")
    doc2vec_inference_epochs: int = option(1000, "passes that infer one document's vector")
    doc2vec_sample: float = option(1e-5, "threshold for subsampling common words")
    doc2vec_both_domains: bool = option(False, "also learn from the untitled target domain")


class Doc2VecEncoder(nn.Module):
    """Infers document vectors from two buffers, which a checkpoint holds as plain arrays."""

    def __init__(self, config: Doc2VecConfig, vocabulary_size: int) -> None:
        super().__init__()
        self.config = Doc2VecConfig(*(getattr(config, name) for name in vars(Doc2VecConfig())))
        self.counts: Tensor
        self.weights: Tensor
        self.register_buffer("counts", torch.zeros(vocabulary_size, dtype=torch.long))
        self.register_buffer("weights", torch.zeros(vocabulary_size, config.doc2vec_dim))
        self._cached_rows: dict[int, int] = {}
        self._cached_vectors = np.empty(0)

    def fit(self, corpus: Corpus) -> None:
        """Train, and infer the training documents' vectors: trained ones differ from inferred."""
        domains = corpus.domains if self.config.doc2vec_both_domains else corpus.domains[:1]

        def train() -> dict[str, np.ndarray]:
            by_domain = [list(map(self._text, corpus.documents(domain))) for domain in domains]
            arrays = self._train([text for texts in by_domain for text in texts], corpus.seed)
            self._adopt(arrays)
            texts = by_domain[0]
            keys = np.array([_key(text) for text in texts], np.uint64)
            return {**arrays, "keys": keys, "vectors": np.stack(self._infer_all(texts))}

        arrays = corpus.cached("-".join(["doc2vec", *map(str, astuple(self.config))]), train)
        self._adopt(arrays)
        self._cached_rows = {key: row for row, key in enumerate(arrays["keys"].tolist())}
        self._cached_vectors = arrays["vectors"]

    def forward(self, words: Tensor) -> Tensor:
        """(B, S) to (B, D)."""
        texts = list(map(self._text, words.cpu().numpy()))
        rows = [self._cached_rows.get(_key(text)) for text in texts]
        new = iter(self._infer_all([t for t, row in zip(texts, rows, strict=True) if row is None]))
        vectors = [next(new) if row is None else self._cached_vectors[row] for row in rows]
        return torch.from_numpy(np.stack(vectors)).to(self.weights)

    def _text(self, ids: np.ndarray) -> list[str]:
        first = ids[: self.config.doc2vec_words].tolist()
        return [str(word) for word in first if word >= len(SPECIALS)]

    def _gensim_model(self, seed: int = 1) -> Any:
        from gensim.models import Doc2Vec

        # One worker: with more, the vectors would differ from run to run.
        return Doc2Vec(
            dm=0, dbow_words=1, vector_size=self.config.doc2vec_dim, window=15, negative=5,
            sample=self.config.doc2vec_sample, min_count=1, workers=1, seed=seed,
        )  # fmt: skip

    def _train(self, texts: list[list[str]], seed: int) -> dict[str, np.ndarray]:
        from gensim.models.doc2vec import TaggedDocument

        if not any(texts):
            raise UserError("doc2vec has nothing to learn from: no document has a known word")
        tagged = [TaggedDocument(text, [tag]) for tag, text in enumerate(texts)]
        tagged = [tagged[i] for i in np.random.default_rng(seed).permutation(len(tagged))]
        model = self._gensim_model(seed)
        model.build_vocab(tagged)
        model.train(tagged, total_examples=len(tagged), epochs=self.config.doc2vec_epochs)
        ids = [int(word) for word in model.wv.index_to_key]
        counts = np.zeros(self.counts.shape, np.int64)
        weights = np.zeros(self.weights.shape, np.float32)
        counts[ids], weights[ids] = model.wv.expandos["count"], model.syn1neg
        return {"counts": counts, "weights": weights}

    def _adopt(self, arrays: dict[str, np.ndarray]) -> None:
        self.counts.copy_(torch.tensor(arrays["counts"]))
        self.weights.copy_(torch.tensor(arrays["weights"]))

    @cached_property
    def _frozen(self) -> Any:
        model = self._gensim_model()
        counts = {str(word): count for word, count in enumerate(self.counts.tolist()) if count}
        model.build_vocab_from_freq(counts)
        ids = [int(word) for word in model.wv.index_to_key]
        model.syn1neg = self.weights[ids].float().cpu().numpy()
        return model

    def _infer_all(self, texts: list[list[str]]) -> list[np.ndarray]:
        """Infer on all threads, which gensim's inner loop allows. Chunks bound the queue."""
        if not texts:
            return []
        infer = partial(self._infer, self._frozen)
        with ThreadPoolExecutor(torch.get_num_threads()) as pool:
            return [vector for chunk in chunked(texts, 1024) for vector in pool.map(infer, chunk)]

    def _infer(self, shared: Any, text: list[str]) -> np.ndarray:
        """One text's vector. Unlike gensim's ``infer_vector``, it depends on the text alone."""
        from gensim.models.doc2vec_inner import train_document_dbow

        model = copy.copy(shared)
        text = [word for word in text if word in model.wv.key_to_index]
        model.random = np.random.RandomState(_key(text) % 2**32)
        vector, unlocked = np.zeros((1, model.vector_size), np.float32), np.ones(1, np.float32)
        work = np.zeros_like(vector[0])  # left to itself, gensim writes to one that it has freed
        passes = text * max(1, self.config.doc2vec_inference_epochs // _INFERENCE_CALLS)
        for rate in np.linspace(*_INFERENCE_RATES, _INFERENCE_CALLS):
            train_document_dbow(
                model, passes, [0], rate, work, learn_words=False, learn_hidden=False,
                doctag_vectors=vector, doctags_lockf=unlocked,
            )  # fmt: skip
        return vector[0]


def _key(text: list[str]) -> int:
    return int.from_bytes(hashlib.blake2b(" ".join(text).encode(), digest_size=8).digest(), "big")
