"""Salient titles of the target domain, made when a stage first asks for them."""

from functools import partial

import numpy as np
from tqdm import tqdm

from fairseq_asada.data.prepared import Prepared
from fairseq_asada.data.ragged import Ragged
from fairseq_asada.parallel import chunked, parallel_map
from fairseq_asada.text.salience import CorpusWords
from fairseq_asada.text.salient_titles import salient_title

_SAMPLED_DOCUMENTS = 10_000  # enough to tell which words are common and which are topics


def salient_titles(data: Prepared, split: str) -> Ragged:
    def compute() -> dict[str, np.ndarray]:
        training, lexicon = data.rows("target", "train", "documents"), data.lexicon
        corpus = CorpusWords(map(lexicon.decode, training.sample(_SAMPLED_DOCUMENTS)))
        documents = data.rows("target", split, "documents")
        jobs = chunked(map(lexicon.decode, documents), 2000)
        chunks = parallel_map(partial(_titles, corpus), jobs)
        titles = (lexicon.encode(title) for chunk in chunks for title in chunk)
        rows = list(tqdm(titles, f"salient titles, {split}", len(documents), mininterval=1))
        ids = np.concatenate([lexicon.encode([]), *rows])
        return {"ids": ids, "lengths": np.array([len(row) for row in rows], np.int64)}

    return Ragged(**data.cached(f"salient-{split}", compute))


def _titles(corpus: CorpusWords, documents: list[list[str]]) -> list[list[str]]:
    return [salient_title(tokens, corpus) for tokens in documents]
