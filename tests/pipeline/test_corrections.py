"""Corrections that come back from a file which `title --output` wrote."""

import pytest

from fairseq_asada.errors import UserError
from fairseq_asada.pipeline.continuing import Start
from fairseq_asada.records.record import ReadOptions
from fairseq_asada.text.tokenizer import fingerprint
from tests.helpers import FORMAT_1


def corrections(path, **options):
    start = Start.read(FORMAT_1 / "models/pointer_generator_fast")
    return start.corrected([path], ReadOptions(**options)).profile.corrections


def test_a_cell_guarded_against_formulas_stands_for_its_own_text(tmp_path):
    (tmp_path / "c.csv").write_text("text,title\n'@desk the pump leaks,'-5 bar at the pump\n")
    expected = {fingerprint("@desk the pump leaks"): "-5 bar at the pump"}
    assert corrections(tmp_path / "c.csv") == expected


def test_old_and_generated_titles_are_not_guessed_between(tmp_path):
    (tmp_path / "c.csv").write_text("text,title,generated_title\nThe pump leaks.,help,Pump leaks\n")
    with pytest.raises(UserError, match="--title-field"):
        corrections(tmp_path / "c.csv")
    found = corrections(tmp_path / "c.csv", title_field=["generated_title"])
    assert list(found.values()) == ["Pump leaks"]
