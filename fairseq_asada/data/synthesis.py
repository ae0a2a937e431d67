"""The paper's artificial titles for the target domain's binarised documents."""

from contextlib import closing
from functools import partial
from pathlib import Path

from tqdm import tqdm

from fairseq_asada.data.binarise import Tally
from fairseq_asada.data.lexicon import Lexicon
from fairseq_asada.data.ragged import Ragged, RaggedWriter
from fairseq_asada.parallel import chunked, parallel_map
from fairseq_asada.text.artificial import artificial_title, choose_unit, lead_title


def write_artificial_titles(
    folder: Path, lexicon: Lexicon, unit: str, tally: Tally, workers: int
) -> str:
    """Write both kinds, and return the unit that was used."""
    if unit == "auto":
        sample = Ragged.read(folder, "target.train.documents").sample(2000)
        unit = choose_unit(list(map(lexicon.decode, sample)))
    for split in ("train", "valid"):
        documents = Ragged.read(folder, f"target.{split}.documents")
        jobs = chunked(map(lexicon.decode, documents), 2000)
        made = (
            pair for pairs in parallel_map(partial(_titles, unit), jobs, workers) for pair in pairs
        )
        with (
            closing(RaggedWriter(folder, f"target.{split}.artificial")) as artificials,
            closing(RaggedWriter(folder, f"target.{split}.lead1")) as leads,
        ):
            for title, lead in tqdm(
                made, f"artificial titles, {split}", len(documents), mininterval=1
            ):
                artificials.append(lexicon.encode(title))
                leads.append(lexicon.encode(lead))
                tally[split][f"no {unit} of 4 to 10 words for an artificial title"] += not title
    return unit


def _titles(unit: str, documents: list[list[str]]) -> list[tuple[list[str], list[str]]]:
    return [(artificial_title(tokens, unit), lead_title(tokens)) for tokens in documents]
