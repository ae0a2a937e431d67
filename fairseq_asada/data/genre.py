"""Whether the two domains are the same kind of writing, whatever their subjects."""

import numpy as np

from fairseq_asada.data.prepared import Prepared
from fairseq_asada.text.english import FUNCTION_WORDS
from fairseq_asada.text.tokenizer import fold

_MARKERS = FUNCTION_WORDS | {"?", "!"}
SAME_GENRE_BITS = 0.06


def genre_distance(data: Prepared) -> float:
    """Jensen-Shannon divergence between the domains' use of function words, in bits."""
    words = data.lexicon.decode(data.counts.spellings)
    counts = data.counts.in_documents[:, [fold(word) in _MARKERS for word in words]]
    if not counts.any(1).all():
        return 1.0
    shares = (counts + 1e-9) / counts.sum(1, keepdims=True)
    return float((shares * np.log2(shares / shares.mean(0))).sum() / 2)
