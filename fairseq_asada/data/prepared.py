"""A prepared folder, opened for reading. docs/formats.md has the layout."""

import json
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

import numpy as np

from fairseq_asada.data.counts import WordCounts
from fairseq_asada.data.lexicon import Lexicon
from fairseq_asada.data.ragged import Ragged
from fairseq_asada.data.texts import read_texts
from fairseq_asada.errors import UserError
from fairseq_asada.files import atomic, locked, read_manifest
from fairseq_asada.provenance import code_digest
from fairseq_asada.records.sources import reading
from fairseq_asada.text.layer import TextLayer

FORMAT = 1
MANIFEST = "prepared.json"
CONFIDENCES = "confidences.npy"  # the teacher's, for each training document of the target domain
DOMAINS = ("source", "target")
SPLITS = ("train", "valid", "test")


def read_lexicon(folder: Path) -> Lexicon:
    with reading(folder / "lexicon.json"):
        return Lexicon(json.loads((folder / "lexicon.json").read_bytes()))


class Prepared:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.manifest = read_manifest(folder / MANIFEST, "a prepared folder", FORMAT)
        self.text = TextLayer.from_state(self.manifest)
        self.cleaned: bool = self.manifest.get("cleaned", False)
        self.repeated: frozenset[int] = frozenset(self.manifest.get("repeated", ()))
        self.domains: list[str] = self.manifest["domains"]
        self.domain_to_title = self.domains[-1]  # the target domain, or the source if it is alone

    @cached_property
    def lexicon(self) -> Lexicon:
        lexicon = read_lexicon(self.folder)
        lexicon.texts = read_texts(self.folder)
        return lexicon

    @cached_property
    def counts(self) -> WordCounts:
        with reading(self.folder / "counts.npz"):
            return WordCounts.load(self.folder)

    def rows(self, domain: str, split: str, side: str) -> Ragged:
        """Documents, or one kind of title for each document: an empty row where it has none."""
        if domain not in self.domains:
            raise UserError(f"{self.folder} has no {domain} domain: give --{domain}-domain")
        return Ragged.read(self.folder, f"{domain}.{split}.{side}")

    def title_count(self, domain: str, split: str, side: str = "titles") -> int:
        known = domain in self.domains
        return int(np.count_nonzero(self.rows(domain, split, side).lengths)) if known else 0

    def confidences(self) -> np.ndarray | None:
        """None if the teacher's titles came without them, as in the first release."""
        path = self.folder / CONFIDENCES
        with reading(path):
            return np.load(path) if path.exists() else None

    def cached(
        self, name: str, compute: Callable[[], dict[str, np.ndarray]]
    ) -> dict[str, np.ndarray]:
        """Arrays that are slow to compute and the same for every stage.

        They are computed again once the module of ``compute``, or what it imports, has changed.
        """
        entry = self.folder / "cache" / f"{name}-{code_digest(compute.__module__)}"
        if not entry.is_dir():
            with locked(entry.parent):  # one rank computes while the others wait
                if not entry.is_dir():
                    with atomic(entry) as scratch:
                        scratch.mkdir()
                        for key, array in compute().items():
                            np.save(scratch / f"{key}.npy", array)
        return {path.stem: np.load(path, mmap_mode="r") for path in entry.glob("*.npy")}
