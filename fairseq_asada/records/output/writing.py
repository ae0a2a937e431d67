"""Every record written back with our columns, none of which replaces one of the user's."""

import pickle
import shutil
import stat
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from fairseq_asada.errors import UserError, warn_once
from fairseq_asada.files import atomic
from fairseq_asada.records.fields import listed, with_value
from fairseq_asada.records.groups import ungrouped
from fairseq_asada.records.output.cells import Cells
from fairseq_asada.records.output.conversions import WRITERS, Table
from fairseq_asada.records.output.edit_delimited import edit_delimited
from fairseq_asada.records.output.edit_json import edit_json
from fairseq_asada.records.output.edit_parquet import edit_parquet
from fairseq_asada.records.record import Keys, ReadOptions, Record
from fairseq_asada.records.streams import COMPRESSED, format_suffix, open_bytes
from fairseq_asada.records.titled import Ours

# From the input, the output, the options, a sample of each of our columns and each record's cells.
Editor = Callable[[Path, Path, ReadOptions, Cells, Iterator[Cells]], None]


@dataclass(frozen=True)
class Output:
    path: Path
    inputs: Sequence[Path] = ()  # the files that the records come from
    options: ReadOptions = ReadOptions()
    fill: bool = False
    overwrite: bool = False

    def write(self, titled: Iterable[tuple[Record, Ours]]) -> dict[str, str]:
        """Returns the name that each of our columns has in the file."""
        editor = self._editor()
        self._check(editor)
        versions = self._input_versions()
        # A table needs all its columns before its first row, so rows wait on disk.
        with atomic(self.path) as path, tempfile.TemporaryFile(dir=path.parent) as file:
            spool = _Spool(file, keeps_rows=editor is None)
            for record, ours in ungrouped(titled):
                spool.add(record, ours)
            places = self._places(spool)
            if editor and spool.count:
                if self._input_versions() != versions:
                    raise UserError(f"{self.inputs[0]} changed while it was titled: try again")
                samples = {places[name]: value for name, value in spool.samples.items()}
                edits = (self._cells(entry, places) for entry in spool)
                editor(self.inputs[0], path, self.options, samples, edits)
            elif editor:
                with open_bytes(self.inputs[0]) as original, open_bytes(path, "wb") as copy:
                    shutil.copyfileobj(original, copy)
            else:
                WRITERS[format_suffix(path)](path, self._table(spool, places))
            self._restrict(path)
        return {name: ".".join(keys) for name, keys in places.items()}

    def _editor(self) -> Editor | None:
        """None unless the output is one input in its own format."""
        suffixes = {format_suffix(path) for path in [self.path, *self.inputs]}
        if len(self.inputs) != 1 or not self.inputs[0].is_file():
            return None
        if suffixes in ({".xlsx"}, {".xlsm"}):
            from fairseq_asada.records.output.edit_excel import edit_excel  # slow to import

            return edit_excel
        if suffixes <= {".jsonl", ".ndjson"} or suffixes == {".json"}:
            return edit_json
        if suffixes in ({".csv"}, {".tsv"}):
            return edit_delimited
        return edit_parquet if suffixes == {".parquet"} else None

    def _check(self, editor: Editor | None) -> None:
        suffix = format_suffix(self.path)
        is_packed = self.path.suffix.lower() in COMPRESSED
        if not (editor or suffix in WRITERS) or (
            is_packed and suffix in (".xlsx", ".xlsm", ".parquet")
        ):
            raise UserError(f"{self.path}: the output must end in one of {', '.join(WRITERS)}")
        if not self.path.exists():
            return
        if any(map(self.path.samefile, self.inputs)):
            raise UserError(f"{self.path} is an input: choose another --output")
        if not self.overwrite or not self.path.is_file():
            raise UserError(f"{self.path} exists: choose another --output, or add --overwrite")

    def _input_versions(self) -> list[tuple[int, int]]:
        return [(path.stat().st_size, path.stat().st_mtime_ns) for path in self.inputs[:1]]

    def _places(self, spool: "_Spool") -> dict[str, Keys]:
        taken = {column.strip().lower() for column in spool.columns}
        places: dict[str, Keys] = {}
        for name in spool.samples:
            column = name
            while column in taken:
                column = f"generated_{column}"
            places[name] = (column,)
        if self.fill and spool.title_keys:
            places["title"] = spool.title_keys
        elif self.fill and self.options.title_field and spool.count:
            raise UserError(
                f"no column is called any of {listed(self.options.title_field)}, to fill. "
                f"The columns are {listed(list(spool.columns))}"
            )
        return places

    def _cells(self, entry: "_Entry", places: dict[str, Keys]) -> Cells:
        cells = {places[name]: value for name, value in entry.ours.items() if name != "title"}
        title = entry.ours["title"]
        if not self.fill:
            return {places["title"]: title, **cells}
        if entry.has_title or (entry.title_keys and not title):
            return cells
        return {entry.title_keys or places["title"]: title, **cells}

    def _table(self, spool: "_Spool", places: dict[str, Keys]) -> Table:
        if spool.hidden:
            warn_once(f"hidden columns, left out of {self.path}: {listed(list(spool.hidden))}")

        def rows() -> Iterator[dict[str, Any]]:
            for entry in spool:
                row = entry.columns
                for keys, value in self._cells(entry, places).items():
                    row = with_value(row, keys, value)
                yield row

        added = [keys[0] for keys in places.values() if keys[0] not in spool.shown]
        return Table([*spool.shown, *added], set(added), rows(), self.inputs)

    def _restrict(self, written: Path) -> None:
        """No one may read the output who may not read the inputs, or the file that it replaces."""
        mode, group = stat.S_IMODE(written.stat().st_mode), written.stat().st_gid
        for status in (path.stat() for path in [*self.inputs, self.path] if path.is_file()):
            others = status.st_mode & 0o007
            mode &= status.st_mode | 0o600 if status.st_gid == group else 0o600 | others * 0o011
        written.chmod(mode)


class _Entry(NamedTuple):
    columns: dict[str, Any]
    title_keys: Keys
    has_title: bool
    ours: Ours


class _Spool:
    """Records in a temporary file, and what is known of them all."""

    def __init__(self, file: Any, keeps_rows: bool) -> None:
        self.file, self.keeps_rows = file, keeps_rows
        self.count = 0
        self.shown: dict[str, None] = {}
        self.hidden: dict[str, None] = {}
        self.title_keys: Keys = ()
        self.samples: Ours = {"title": ""}

    @property
    def columns(self) -> dict[str, None]:
        return self.shown | self.hidden

    def add(self, record: Record, ours: Ours) -> None:
        row = {}
        for name, value in record.columns.items():
            if getattr(name, "is_hidden", False):
                self.hidden[name] = None
            else:
                self.shown[name], row[name] = None, value
        self.title_keys = self.title_keys or record.title_keys
        for name, value in ours.items():
            if self.samples.get(name) is None:
                self.samples[name] = value
        has_title = bool(record.title.strip())
        kept = row if self.keeps_rows else {}
        pickle.dump(_Entry(kept, record.title_keys, has_title, ours), self.file)
        self.count += 1

    def __iter__(self) -> Iterator[_Entry]:
        self.file.seek(0)
        return (pickle.load(self.file) for _ in range(self.count))
