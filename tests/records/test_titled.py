from fairseq_asada.records.record import ReadOptions, plain_record
from fairseq_asada.records.sources import read_records
from fairseq_asada.records.titled import CHUNK_CHARACTERS, titled_chunks
from tests.records.files import detailed, saved


def test_documents_with_no_title_are_counted_by_cause(tmp_path, capsys):
    def titler(chunks):
        return ([{"title": text.strip("?")} for text in texts] for texts in chunks)

    rows = [{"text": "a"}, {"text": ""}, {"text": None}, {"note": "b"}, {"text": "?"}]
    list(titled_chunks(read_records([saved(tmp_path, "a.json", rows)], ReadOptions()), titler))
    empty, unknown, wordless = capsys.readouterr().err.splitlines()
    assert "2 of 5" in empty and "empty text" in empty
    assert "1 of 5" in unknown and "number 4, with the columns 'note'" in unknown
    assert "1 of 5" in wordless and "no words" in wordless


def test_long_documents_come_in_short_chunks():
    def titler(chunks):
        return ([{"title": "A"}] * len(texts) for texts in chunks)

    records = [plain_record("a" * (CHUNK_CHARACTERS // 2))] * 6
    assert list(map(len, titled_chunks(records, titler))) == [1, 2, 2, 1]


def test_a_kept_title_is_one_line_with_no_details():
    (((_, ours),),) = titled_chunks([plain_record("a", "Old\nname")], detailed, fill=True)
    assert ours == {"title": "Old name", "confidence": None, "alternatives": None}
