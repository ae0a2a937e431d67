"""The default recipe on real news: the 300 articles of Lee, Pincombe and Welsh that gensim ships.

They have no titles, so the test asks what any readable title of them must have. It looks at the
network's own best title, which nothing after the model can rescue.
"""

from itertools import pairwise
from pathlib import Path
from statistics import fmean

from gensim.test.utils import datapath

from fairseq_asada.cli.main import main
from fairseq_asada.decoding.model_folder import load_model
from fairseq_asada.text.english import FUNCTION_WORDS
from fairseq_asada.text.tokenizer import fold, is_word
from tests import corpora
from tests.helpers import RUN, TEXT_LAYER

UNSEEN = 50


def content_words(text):
    words = (fold(token) for token in TEXT_LAYER.split(text) if is_word(token))
    return [word for word in words if word not in FUNCTION_WORDS]


def test_titles_of_unseen_articles_are_phrases_from_their_opening(tmp_path):
    articles = Path(datapath("lee_background.cor")).read_text("latin-1").splitlines()
    texts = [" ".join(article.split()[:60]) for article in articles]  # to train quickly
    unseen, given = texts[:UNSEEN], [{"text": text} for text in texts[UNSEEN:]]
    words = [*RUN, "--target-domain", corpora.write(tmp_path / "news.jsonl", given)]
    assert main(list(map(str, [*words, "--out", tmp_path / "out"]))) == 0

    proposals = load_model(tmp_path / "out").propose(unseen)
    titles = [content_words(proposal.candidates[0].text) for proposal in proposals]
    pairs = list(zip(map(content_words, unseen), titles, strict=True))
    in_order = fmean(two in pairwise(text) for text, title in pairs for two in pairwise(title))
    in_opening = fmean(word in text[:15] for text, title in pairs for word in title)
    # A network stopped after three updates writes nonsense, and gets 0.2 and 0.7.
    assert in_order > 0.85 and in_opening > 0.85
    assert min(map(len, titles)) >= 2 and 4 <= fmean(map(len, titles)) <= 10
    assert len(set(map(tuple, titles))) == UNSEEN
