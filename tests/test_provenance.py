"""Nothing that older code made is reused."""

import shutil

import pytest

from fairseq_asada import provenance
from fairseq_asada.data import salient
from fairseq_asada.data.prepared import Prepared
from fairseq_asada.pipeline.facts import facts
from fairseq_asada.provenance import code_digest
from tests.helpers import FORMAT_1, ROOT, prepared


@pytest.fixture
def edit(tmp_path, monkeypatch):
    """Change a file, in a copy of the package that the digests are taken of."""
    ignore = shutil.ignore_patterns("__pycache__")
    copy = shutil.copytree(ROOT / "fairseq_asada", tmp_path / "fairseq_asada", ignore=ignore)
    monkeypatch.setattr(provenance, "_ROOT", tmp_path)

    def append_a_line(name):
        with (copy / name).open("a") as stream:
            stream.write("CHANGED = True\n")
        code_digest.cache_clear()

    yield append_a_line
    code_digest.cache_clear()


def test_a_digest_follows_imports_and_nothing_else(edit):
    before = code_digest("fairseq_asada.text.layer")
    edit("cli/report.py")
    assert code_digest("fairseq_asada.text.layer") == before
    edit("text/sentences.py")  # by way of text/casing.py
    assert code_digest("fairseq_asada.text.layer") != before


def test_a_digest_covers_a_library_that_is_imported_inside_a_function(edit, monkeypatch):
    before, installed = code_digest("fairseq_asada.text.layer"), provenance._version
    monkeypatch.setattr(
        provenance, "_version", lambda name: "0" if name == "sacremoses" else installed(name)
    )
    code_digest.cache_clear()
    assert code_digest("fairseq_asada.text.layer") != before


def test_cached_salient_titles_last_as_long_as_their_rules(tmp_path, edit, monkeypatch):
    data = Prepared(shutil.copytree(FORMAT_1 / "prepared", tmp_path / "data"))

    def first_title():
        return data.lexicon.decode(salient.salient_titles(data, "valid")[0])

    old = first_title()
    monkeypatch.setattr(salient, "salient_title", lambda *_: ["Paris"])
    assert first_title() == old != ["Paris"]
    edit("text/phrases.py")
    assert first_title() == ["Paris"]


def test_stages_depend_on_the_networks_and_not_on_search(edit):
    data = Prepared(FORMAT_1 / "prepared")
    before = facts(data)
    edit("decoding/priors.py")
    assert [name for name, value in facts(data).items() if value != before[name]] == [
        "TUNING_CODE_DIGEST"
    ]
    edit("modules/bilstm.py")
    assert facts(data)["TRAINING_CODE_DIGEST"] != before["TRAINING_CODE_DIGEST"]


def test_stages_depend_on_the_rules_that_prepared_their_data(tmp_path, edit, tickets):
    before = facts(prepared(tmp_path / "data", None, tickets))["DATA_DIGEST"]
    edit("text/artificial.py")
    assert facts(prepared(tmp_path / "data", None, tickets))["DATA_DIGEST"] != before


@pytest.mark.parametrize("source", ["cleaning/mail.py", "text/secrets/keys.py"])
def test_code_behind_a_packages_own_imports_counts(edit, source):
    modules = ["fairseq_asada.data.prepare", "fairseq_asada.pretrained.loading"]
    before = set(map(code_digest, modules))
    edit(source)
    assert before.isdisjoint(map(code_digest, modules))
