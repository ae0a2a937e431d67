"""The sets of titled documents that a stage can train on."""

from dataclasses import dataclass, replace

import numpy as np

from fairseq_asada.data.lexicon import BREAK
from fairseq_asada.data.prepared import DOMAINS, Prepared
from fairseq_asada.data.ragged import Ragged
from fairseq_asada.data.salient import salient_titles
from fairseq_asada.errors import UserError
from fairseq_asada.text.tokenizer import count_words

# Name in --train-on -> domain, and side in the prepared folder.
STORED_SETS = {
    "source": ("source", "titles"),
    "target": ("target", "titles"),
    "artificial": ("target", "artificial"),
    "lead1": ("target", "lead1"),
    "teacher": ("target", "teacher"),
}
TITLE_SETS = {
    **STORED_SETS,
    "salient": ("target", "salient"),
    "alternatives": ("target", "alternatives"),
}
VALIDATION_SHARE = 0.1
DEFAULT_TITLE_WORDS, MAX_USUAL_WORDS = 8.0, 25.0
_REMEDIES = {
    "target": ": prepare it with --keep-target-titles",
    "salient": ": they are cut from sentences, so for code or logs use the recipe upper_bound",
}


@dataclass(frozen=True)
class TitleSet:
    domain: int
    documents: Ragged
    titles: Ragged
    rows: np.ndarray  # those in use
    weight: float = 1.0
    odds: np.ndarray | None = None  # for each document, how often training draws it; else alike

    def first(self, count: int) -> "TitleSet":
        return replace(self, rows=self.rows[:count])

    def share(self, share: float) -> "TitleSet":
        return self.first(max(1, round(len(self.rows) * share)))


def parse_mixture(train_on: str) -> dict[str, float]:
    """ "source:2,artificial" to weights that sum to 1."""
    weights = {}
    for part in train_on.split(","):
        name, _, weight = part.strip().partition(":")
        weight = weight or "1"
        if name not in TITLE_SETS or not weight.replace(".", "", 1).isdigit() or not float(weight):
            raise UserError(
                f"--train-on takes NAME or NAME:WEIGHT, with names from {', '.join(TITLE_SETS)}; "
                f"not {part!r}"
            )
        weights[name] = float(weight)
    return {name: weight / sum(weights.values()) for name, weight in weights.items()}


def _titled_rows(data: Prepared, name: str, split: str) -> TitleSet:
    """The rows that have a title, in a fixed shuffled order: any first part is a fair sample."""
    domain, side = TITLE_SETS[name]
    documents = data.rows(domain, split, "documents")
    titles = salient_titles(data, split) if name == "salient" else data.rows(domain, split, side)
    rows = np.random.default_rng(0).permutation(np.flatnonzero(titles.lengths))
    odds = data.confidences() if (name, split) == ("teacher", "train") else None
    return TitleSet(DOMAINS.index(domain), documents, titles, rows, odds=odds)


def _alternatives(data: Prepared, split: str) -> TitleSet:
    """A row for each of the teacher's titles of a document, from its first choice down."""
    taught = select(data, "teacher", split)
    if split != "train" or taught.odds is None:
        return taught
    stored = data.rows("target", split, "alternatives")
    owners, titles = [], []
    for row in taught.rows.tolist():
        others = np.split(stored[row], np.flatnonzero(stored[row] == BREAK) + 1)[:-1]
        for title in (taught.titles[row], *(other[:-1] for other in others)):
            owners.append(row)
            titles.append(title)
    documents = Ragged.of([taught.documents[row] for row in owners])
    odds = taught.odds[owners] / np.bincount(owners)[owners]
    return TitleSet(taught.domain, documents, Ragged.of(titles), np.arange(len(owners)), odds=odds)


def select(data: Prepared, name: str, split: str, target_titles: int | None = None) -> TitleSet:
    """``target_titles`` limits the real target titles of train and valid together; None is all."""
    if name == "alternatives":
        return _alternatives(data, split)
    chosen = _titled_rows(data, name, "test" if split == "test" else "train")
    if not len(chosen.rows):
        hint = _REMEDIES.get(name, "")
        raise UserError(f"{data.folder} has no {name} titles for the {split} split{hint}")
    if split == "test":
        return chosen
    train, valid = chosen, _titled_rows(data, name, "valid")
    if not len(valid.rows):
        held = max(1, min(500, int(len(train.rows) * VALIDATION_SHARE)))
        valid = replace(train, rows=train.rows[-held:])
        train = train.first(max(1, len(train.rows) - held))
    if name == "target" and target_titles:
        valid = valid.first(max(1, int(target_titles * VALIDATION_SHARE)))
        train = train.first(max(1, target_titles - len(valid.rows)))
    return train if split == "train" else valid


def usual_title_length(data: Prepared, train_on: str, target_titles: int | None) -> float | None:
    """Mean words of the target's real titles or the teacher's, if trained on; else the source's."""
    names = parse_mixture(train_on)
    name = next((n for n in ("target", "teacher", "alternatives") if n in names), "source")
    if name == "source" and name not in data.domains:
        return None
    sample = select(data, name, "train", target_titles).first(2000)
    lengths = [count_words(data.lexicon.decode(sample.titles[row])) for row in sample.rows]
    return min(round(float(np.mean(lengths)), 2), MAX_USUAL_WORDS)
