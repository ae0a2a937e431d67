"""Parquet files."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fairseq_asada.records.fields import records_from_rows
from fairseq_asada.records.record import ReadOptions, Record

_BATCH_BYTES = 1 << 25


def read_parquet(path: Path, options: ReadOptions) -> Iterator[Record]:
    import pyarrow.parquet

    with pyarrow.parquet.ParquetFile(path) as file:
        rows = (
            dict(zip(batch.schema.names, cells, strict=True))
            for batch in batches(file)
            for cells in zip(*map(python_values, batch.columns), strict=True)
        )
        yield from records_from_rows(rows, options)


def batches(file: Any) -> Iterator[Any]:
    for index in range(file.num_row_groups):
        group = file.metadata.row_group(index)
        rows = _BATCH_BYTES * group.num_rows // max(group.total_byte_size, 1)
        yield from file.iter_batches(min(max(rows, 1), 8192), [index])


def python_values(column: Any) -> list[Any]:
    try:
        return column.to_pylist()
    except (ValueError, OverflowError):  # Python's times have no nanoseconds, and end in 9999
        return column.cast(_with_times_as_text(column.type)).to_pylist()


def _with_times_as_text(kind: Any) -> Any:
    import pyarrow

    if pyarrow.types.is_struct(kind):
        return pyarrow.struct([field.with_type(_with_times_as_text(field.type)) for field in kind])
    if pyarrow.types.is_map(kind):
        return pyarrow.map_(*map(_with_times_as_text, (kind.key_type, kind.item_type)))
    if pyarrow.types.is_nested(kind):
        return pyarrow.large_list(_with_times_as_text(kind.value_type))
    return pyarrow.string() if pyarrow.types.is_temporal(kind) else kind
