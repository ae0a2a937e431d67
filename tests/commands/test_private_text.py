"""What a run may not keep of the text that it was given."""

import pytest

from fairseq_asada.cli.main import main
from tests import corpora
from tests.helpers import RUN

KEY = "ghp_" + "x7Kq2Lm9Zt4Rw8Bn3Vc6Hs1Jd5Fy0Pa2Ue7G"  # made up, and in two parts for scanners


def with_key(rows):
    return [
        {
            "text": f"The token {KEY} is refused by {row['title']}. {row['text']}",
            "title": KEY + " no",
        }
        for row in rows
    ]


def files_with_key(folder):
    files = filter(lambda path: path.is_file(), folder.rglob("*"))
    return [path for path in files if KEY[4:].lower().encode() in path.read_bytes().lower()]


@pytest.mark.parametrize("recipe", ["adapt", "joint_vocab"])
def test_a_key_that_many_documents_quote_is_stored_nowhere(tmp_path, recipe):
    source = corpora.write_splits(tmp_path / "source", with_key(corpora.news(40)))
    target = corpora.write_splits(tmp_path / "target", with_key(corpora.tickets(40)))
    words = [*RUN, recipe, "--source-domain", source, "--target-domain", target]
    words += ["--target-titles", "all", "--out", tmp_path / "out"]
    if recipe == "adapt":
        words += ["--artificial-titles", target / "train.jsonl"]
    assert main(list(map(str, [*words, "--", "--max-update", 1]))) == 0
    assert "is refused by" in (tmp_path / "out/report.html").read_text()
    assert files_with_key(target) and not files_with_key(tmp_path / "out")
