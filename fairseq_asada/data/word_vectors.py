"""Word embeddings pre-trained on the documents of both domains."""

import numpy as np

from fairseq_asada.data.corpus import Corpus

TOKENS_TO_READ = 15_000_000  # several passes over a small corpus, a sample of a large one
MAX_DOCUMENTS = 100_000


def word_vectors(corpus: Corpus, size: int, width: int) -> np.ndarray:
    """(size, width), of length 1; zero for words that the sample lacks."""

    def train() -> dict[str, np.ndarray]:
        from gensim.models import Word2Vec

        names = np.array([str(word) for word in range(size)], object)
        stride = -(-corpus.size(corpus.domains) // MAX_DOCUMENTS)
        texts = [
            names[ids].tolist()
            for index, ids in enumerate(corpus.documents(corpus.domains))
            if index % stride == 0
        ]
        texts = [texts[i] for i in np.random.default_rng(corpus.seed).permutation(len(texts))]
        epochs = int(np.clip(round(TOKENS_TO_READ / sum(map(len, texts))), 1, 20))
        # One worker: with more, the vectors would differ from run to run.
        learned = Word2Vec(
            texts, vector_size=width, window=3, min_count=1, alpha=0.05, epochs=epochs, workers=1,
            seed=corpus.seed,
        ).wv  # fmt: skip
        centred = learned.vectors - learned.vectors.mean(0)
        vectors = np.zeros((size, width), np.float32)
        lengths = np.linalg.norm(centred, axis=1, keepdims=True).clip(1e-9)
        vectors[[int(name) for name in learned.index_to_key]] = centred / lengths
        return {"vectors": vectors}

    return corpus.cached(f"word2vec-{width}", train)["vectors"]
