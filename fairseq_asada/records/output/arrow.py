"""Python's values as Parquet columns."""

import io
from contextlib import suppress
from typing import Any

from fairseq_asada.errors import warn_once
from fairseq_asada.records.output.cells import flat
from fairseq_asada.records.record import LONE_SURROGATE


def typed_array(name: str, values: list[Any], known_type: Any = None) -> Any:
    """In the known type, or else in one that fits all the values, or else as text."""
    import pyarrow.parquet

    values = _encodable(name, values)
    unfit = (pyarrow.ArrowException, OverflowError, TypeError)
    if known_type is not None:
        with suppress(*unfit):
            return pyarrow.array(values, known_type)
        with suppress(*unfit):  # times that were read as text
            return pyarrow.array(values).cast(known_type)
    for kind in (None, pyarrow.uint64()):
        with suppress(*unfit):
            array = pyarrow.array(values, kind)
            # Arrow has types that Parquet lacks, such as an object with no keys.
            pyarrow.parquet.write_table(pyarrow.table([array[:0]], ["trial"]), io.BytesIO())
            return array
    warn_once(f"no Parquet type fits all of the column {name!r}: it is written as text")
    return pyarrow.array([None if value is None else str(flat(value)) for value in values])


def _encodable(name: str, value: Any) -> Any:
    if isinstance(value, list):
        return [_encodable(name, item) for item in value]
    if isinstance(value, dict):
        return {_encodable(name, key): _encodable(name, item) for key, item in value.items()}
    if isinstance(value, str) and LONE_SURROGATE.search(value):
        warn_once(f"Parquet cannot hold half of a character: the column {name!r} gets U+FFFD")
        return LONE_SURROGATE.sub("\ufffd", value)
    return value
