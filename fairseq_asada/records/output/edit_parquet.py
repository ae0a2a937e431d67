"""A Parquet file with our columns put in, and the others' types and values as they were."""

import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from fairseq_asada.records.output.arrow import typed_array
from fairseq_asada.records.output.cells import Cells
from fairseq_asada.records.parquet import batches
from fairseq_asada.records.record import Keys, ReadOptions


def edit_parquet(
    source: Path, destination: Path, options: ReadOptions, samples: Cells, edits: Iterator[Cells]
) -> None:
    import pyarrow.parquet

    with pyarrow.parquet.ParquetFile(source) as file:
        no_rows = _edited(file.schema_arrow.empty_table(), samples, [])
        schema = _with_pandas_types(no_rows.schema, file.schema_arrow)
        codec = file.metadata.row_group(0).column(0).compression
        with pyarrow.parquet.ParquetWriter(
            destination,
            schema,
            compression={"UNCOMPRESSED": "NONE", "LZ4_RAW": "LZ4"}.get(codec, codec),
            use_deprecated_int96_timestamps=any(c.physical_type == "INT96" for c in file.schema),
        ) as writer:
            for batch in batches(file):
                table = pyarrow.Table.from_batches([batch])
                writer.write_table(_edited(table, samples, list(islice(edits, len(batch)))))


def _edited(table: Any, samples: Cells, edits: list[Cells]) -> Any:
    import pyarrow

    for keys, sample in samples.items():
        values = [cells.get(keys) for cells in edits]
        name = keys[0]
        if name in table.column_names:
            index = table.column_names.index(name)
            column = _filled(table[index].combine_chunks(), keys[1:], values)
            table = table.set_column(index, table.field(index).with_type(column.type), column)
            continue
        is_list = isinstance(sample, list)
        kind = pyarrow.list_(pyarrow.string()) if is_list else pyarrow.scalar(sample).type
        table = table.append_column(name, typed_array(name, values, kind))
    return table


def _filled(column: Any, keys: Keys, titles: list[str | None]) -> Any:
    import pyarrow

    if keys:
        fields, children = list(column.type), column.flatten()
        index = column.type.get_field_index(keys[0])
        children[index] = _filled(children[index], keys[1:], titles)
        fields[index] = fields[index].with_type(children[index].type)
        return pyarrow.StructArray.from_arrays(children, fields=fields, mask=column.is_null())
    # A column with no title in it yet is often stored as nulls or as floats.
    kind = column.type if "string" in str(column.type) else pyarrow.string()
    if pyarrow.types.is_dictionary(kind):  # its indices may be too narrow for the new titles
        kind = pyarrow.dictionary(pyarrow.int32(), kind.value_type, kind.ordered)
    pairs = zip(column.to_pylist(), titles, strict=True)
    values = [(old if old == old else None) if new is None else new for old, new in pairs]
    return pyarrow.array([None if value is None else str(value) for value in values], kind)


def _with_pandas_types(schema: Any, original: Any) -> Any:
    """pandas would try to give a column that has become text its former type."""
    if not (described := schema.pandas_metadata):
        return schema
    changed = {old.name for old, new in zip(original, schema, strict=False) if old.type != new.type}
    for column in described["columns"]:
        if column["name"] in changed:
            column.update(pandas_type="object", numpy_type="object", metadata=None)
    pandas = {b"pandas": json.dumps(described)} if changed else {}
    return schema.with_metadata(schema.metadata | pandas)
