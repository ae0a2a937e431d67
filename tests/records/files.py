"""Files for the tests of reading and writing, and a titler that needs no model."""

import json
from itertools import chain

from fairseq_asada.records.output.writing import Output
from fairseq_asada.records.record import ReadOptions
from fairseq_asada.records.sources import find_sources, read_records, records_of
from fairseq_asada.records.titled import titled_chunks


def saved(folder, name, content):
    if isinstance(content, dict | list):
        content = json.dumps(content)
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / name


def pairs(*paths, **options):
    return [record[:2] for record in read_records(paths, ReadOptions(**options))]


def shouting(chunks):
    return ([{"title": " ".join(text.upper().split())} for text in texts] for texts in chunks)


def detailed(chunks):
    details = {"confidence": 0.5, "alternatives": ["=a", "b"]}
    return ([ours | details for ours in chunk] for chunk in shouting(chunks))


def retitled(source, name, titler=shouting, fill=False, overwrite=False, **reading):
    """What `title SOURCE --output NAME` writes beside the source."""
    options = ReadOptions(titles=fill, **reading)
    sources = find_sources([source])
    output = Output(source.parent / name, [s.path for s in sources], options, fill, overwrite)
    output.write(chain.from_iterable(titled_chunks(records_of(sources, options), titler, fill)))
    return output.path
