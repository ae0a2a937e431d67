"""Rows of token ids on disk: NAME.ids holds the ids, NAME.lengths the length of each row."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from fairseq_asada.errors import UserError

_STORED = np.dtype("<i4")


class RaggedWriter:
    def __init__(self, folder: Path, name: str) -> None:
        self._ids = (folder / f"{name}.ids").open("wb")
        self._lengths = (folder / f"{name}.lengths").open("wb")

    def append(self, ids: np.ndarray) -> None:
        self._ids.write(ids.astype(_STORED, copy=False).tobytes())
        self._lengths.write(len(ids).to_bytes(4, "little"))

    def close(self) -> None:
        self._ids.close()
        self._lengths.close()


class Ragged:
    def __init__(self, ids: np.ndarray, lengths: np.ndarray) -> None:
        self.ids = np.asarray(ids)  # slicing a memmap itself is slow
        self.lengths = np.asarray(lengths, np.int64)
        self.starts = np.concatenate([[0], np.cumsum(self.lengths)])

    @classmethod
    def read(cls, folder: Path, name: str) -> "Ragged":
        path, lengths = folder / f"{name}.ids", np.fromfile(folder / f"{name}.lengths", _STORED)
        total = lengths.sum(dtype=np.int64)
        if path.stat().st_size != total * _STORED.itemsize:
            raise UserError(f"{path} is damaged or cut off: prepare the data again")
        return cls(np.memmap(path, _STORED, "r") if total else np.empty(0, _STORED), lengths)

    @classmethod
    def of(cls, rows: Sequence[np.ndarray]) -> "Ragged":
        return cls(np.concatenate(rows), np.array([len(row) for row in rows]))

    def sample(self, most: int) -> Iterator[np.ndarray]:
        """At most ``most`` rows, evenly spaced."""
        return map(self.__getitem__, range(0, len(self), -(-len(self) // most)))

    def __len__(self) -> int:
        return len(self.lengths)

    def __getitem__(self, row: int) -> np.ndarray:
        return self.ids[self.starts[row] : self.starts[row + 1]]

    def __iter__(self) -> Iterator[np.ndarray]:
        return map(self.__getitem__, range(len(self)))
