import os

os.environ["OMP_NUM_THREADS"] = "1"  # the tests themselves run in parallel

import pytest
from hypothesis import settings

from tests import corpora
from tests.helpers import prepared

settings.register_profile("quick", max_examples=60, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def news(tmp_path_factory):
    return corpora.write_splits(tmp_path_factory.mktemp("news"), corpora.news(150))


@pytest.fixture(scope="session")
def tickets(tmp_path_factory):
    return corpora.write_splits(tmp_path_factory.mktemp("tickets"), corpora.tickets(150))


@pytest.fixture(scope="session")
def data(tmp_path_factory, news, tickets):
    return prepared(tmp_path_factory.mktemp("prepared") / "data", news, tickets).folder
