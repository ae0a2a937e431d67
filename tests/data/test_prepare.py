from collections import Counter

import numpy as np
import pytest

from fairseq_asada.cleaning import Cleaner
from fairseq_asada.data.datasets import TitledDataset
from fairseq_asada.data.examples import split_for
from fairseq_asada.data.groundwork import Groundwork, Lesson
from fairseq_asada.data.lexicon import SPECIALS, UNK
from fairseq_asada.data.prepare import prepare
from fairseq_asada.data.prepared import Prepared
from fairseq_asada.data.settings import PrepareSettings
from fairseq_asada.data.title_sets import parse_mixture, select, usual_title_length
from fairseq_asada.data.vocabulary import build_vocabulary
from fairseq_asada.errors import UserError
from fairseq_asada.parallel import chunked_by_size
from fairseq_asada.records.record import ReadOptions
from fairseq_asada.text.tokenizer import fingerprint
from tests import corpora
from tests.helpers import TEXT_LAYER, batch_of, prepared, vocabulary_of


def texts(data, domain, split, side):
    return [" ".join(data.lexicon.decode(row)) for row in data.rows(domain, split, side)]


def test_what_is_dropped_is_counted(tmp_path):
    corpora.write(tmp_path / "in/test.jsonl", [{"text": "Held out\nBody", "title": "Held out!"}])
    train = [
        ("Good <unk> </s> <pad> #fairseq:overwrite", "Good"),
        ("good  <unk> </s> <pad> #fairseq:overwrite", "Again"),
        ("held out body", "Leaked"),
        ("  ", "Empty"),
        ("No title", ""),
        ("Long title", "word " * 15),
    ]
    corpora.write(tmp_path / "in/train.jsonl", [{"text": a, "title": b} for a, b in train])
    data = prepared(tmp_path / "out", tmp_path / "in")
    assert +Counter(data.manifest["tally"]["source"]["train"]) == {
        "read": 6,
        "kept": 3,
        "with a title": 1,
        "dropped: repeated document": 1,
        "dropped: also in a held-out split": 1,
        "dropped: empty document": 1,
        "empty title, kept as untitled": 1,
        "title too long, kept as untitled": 1,
    }
    assert texts(data, "source", "train", "documents")[0] == train[0][0]
    assert data.rows("source", "train", "documents")[0].min() >= len(SPECIALS)
    assert texts(data, "source", "test", "documents") == ["Body"]
    assert (
        data.manifest["tally"]["source"]["test"]["title was also the first line, which was cut"]
        == 1
    )


def test_the_source_never_trains_on_the_targets_test_documents(tmp_path, tickets):
    source = corpora.write(tmp_path / "in/train.jsonl", corpora.tickets(11) + corpora.news(5))
    corpora.write(tmp_path / "in/test.jsonl", [])
    assert prepared(tmp_path / "out", source.parent, tickets).title_count("source", "train") == 5


def test_unsplit_files_go_90_5_5():
    counts = Counter(split_for(fingerprint(f"text {n}")) for n in range(10_000))
    assert 400 < counts["test"] < 600 and 400 < counts["valid"] < 600


def test_workers_change_nothing(tmp_path):
    settings = PrepareSettings(
        target_domain=[corpora.write(tmp_path / "a.jsonl", corpora.tickets(2100))]
    )
    one, two = (prepare(settings, ReadOptions(), tmp_path / str(n), n).folder for n in (1, 2))
    assert all(path.read_bytes() == (two / path.name).read_bytes() for path in one.iterdir())


def test_vocabularies(tmp_path):
    rows = {"s": [("b b b in Paris a", "T T")], "t": [("c c in Paris", "secret secret secret")]}
    for name, pairs in rows.items():
        corpora.write(tmp_path / name / "train.jsonl", [{"text": a, "title": b} for a, b in pairs])
        corpora.write(tmp_path / name / "test.jsonl", [{"text": "x x x x x", "title": "y"}])
    data = prepared(tmp_path / "out", tmp_path / "s", tmp_path / "t", keep_target_titles=True)

    def words(kind, size, min_documents=1):
        return build_vocabulary(data, kind, len(SPECIALS) + size, min_documents).spellings[4:]

    assert words("source", 9) == ["b", "t", "a", "in", "Paris"]
    assert words("target", 2) == ["secret", "c"]
    assert words("joint", 2) == ["c", "b", "t", "in"]
    assert words("joint", 9, min_documents=2) == ["t"]


def test_target_titles_are_not_stored_unless_asked_for(data):
    assert [Prepared(data).title_count("target", s) for s in ("train", "valid", "test")] == [
        0,
        0,
        11,
    ]
    with pytest.raises(UserError, match="--keep-target-titles"):
        select(Prepared(data), "target", "train")


def test_validation_titles_count_towards_the_limit(tmp_path, tickets):
    data = prepared(tmp_path / "out", None, tickets, keep_target_titles=True)
    assert [len(select(data, "target", split, 50).rows) for split in ("train", "valid")] == [45, 5]


def test_titles_made_elsewhere_are_matched_by_text(tmp_path, tickets):
    rows = [
        {"text": row["text"].upper(), "title": "Real", "generated_title": "Made"}
        for row in corpora.tickets(150)[::10]
    ]
    made = corpora.write(tmp_path / "made.jsonl", rows)
    data = prepared(tmp_path / "out", None, tickets, artificial_titles=made)
    assert [data.title_count("target", s, "teacher") for s in ("train", "valid", "test")] == [
        12,
        1,
        0,
    ]
    assert set(texts(data, "target", "train", "teacher")) == {"", "Made"}


def test_a_teachers_confident_titles_are_drawn_more_and_alternatives_stay_with_theirs(tmp_path):
    rows = corpora.tickets(60)
    settings = PrepareSettings(target_domain=[corpora.write(tmp_path / "in.jsonl", rows)])
    lessons = {
        fingerprint(row["text"]): Lesson("Sure", 0.9) if n % 2 else Lesson("Unsure", 0.1, ["Or so"])
        for n, row in enumerate(rows)
    }
    groundwork = Groundwork(TEXT_LAYER, None, lessons)
    data = prepare(settings, ReadOptions(), tmp_path / "out", 1, groundwork)

    def drawn(name):
        titled = select(data, name, "train")
        plan, _ = TitledDataset([titled], None, None, True).plan(np.random.default_rng(0))
        return Counter(" ".join(data.lexicon.decode(titled.titles[row])) for row in plan[:, 1])

    assert drawn("teacher")["Sure"] > 5 * drawn("teacher")["Unsure"] > 0
    assert set(drawn("alternatives")) == {"Sure", "Unsure", "Or so"}
    assert usual_title_length(data, "teacher:2,salient", None) == 1


def test_cleaning_is_asked_for_and_learns_the_lines_that_a_corpus_repeats(tmp_path):
    form = "Our clerks read every message on the day that it comes in."
    rows = [{"text": f"{form}\n\n<b>{row['text']}</b>"} for row in corpora.tickets(60)]
    path = corpora.write(tmp_path / "in.jsonl", rows)
    plain, clean = (prepared(tmp_path / str(on), None, path, clean=on) for on in (False, True))
    assert {"clerks", "<b>"} <= set(plain.lexicon.words) and not plain.repeated
    assert {"clerks", "<b>"}.isdisjoint(clean.lexicon.words)
    assert "clerks" not in Cleaner(clean.repeated).clean(rows[0]["text"])


def test_a_chunk_of_long_documents_is_short():
    sizes = [1, 1, 1, 9, 1, 20, 1]
    assert list(chunked_by_size(sizes, 3, 10, int)) == [[1, 1, 1], [9, 1], [20], [1]]


def test_a_users_file_is_never_replaced(tmp_path, news):
    prepared(tmp_path / "out", news)
    prepared(tmp_path / "out", news)
    (tmp_path / "out/notes.txt").write_text("mine")
    with pytest.raises(UserError, match="notes.txt would be lost"):
        prepared(tmp_path / "out", news)


def test_mixtures():
    assert parse_mixture("source:3,artificial") == {"source": 0.75, "artificial": 0.25}
    with pytest.raises(UserError, match="--train-on"):
        parse_mixture("source:0")


def test_batches_point_at_first_occurrences():
    documents, titles = batch_of(["Zed pump zed pumps", "valve"], ["ZED fix", "valve"])
    pump = vocabulary_of().ids["pump"]
    assert documents["words"][0].tolist() == [UNK, pump, UNK, UNK]
    assert documents["first"][0].tolist() == [0, 1, 0, 3]
    assert documents["stem_first"][0].tolist() == [0, 1, 0, 1]
    assert np.array_equal(titles["first"], [[0, -1, -1], [0, -1, -1]])
