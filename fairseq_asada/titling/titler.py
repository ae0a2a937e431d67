"""The titler that load() returns."""

from collections.abc import Iterable

from fairseq_asada.parallel import chunked
from fairseq_asada.records.record import cell_text
from fairseq_asada.titling.model import TitleModel

DOCUMENTS_AT_ONCE = 2048  # enough for a model to sort them into batches with little padding


class Titler:
    def __init__(self, model: TitleModel) -> None:
        self.model = model

    def titles(self, texts: Iterable[str]) -> list[str]:
        """One title for each text, in order; an empty one for a text with no words."""
        if isinstance(texts, str):
            raise TypeError("titles() takes a list of texts: call titles([text]) for one")
        strings = (cell_text(text, "a text") for text in texts)  # pandas has None and NaN
        return [
            proposal.candidates[0].text if proposal.candidates else ""
            for chunk in chunked(strings, DOCUMENTS_AT_ONCE)
            for proposal in self.model.propose(chunk)
        ]
