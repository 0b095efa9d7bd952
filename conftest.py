"""Tests run offline, and leave nothing in the user's home folder."""

import os

import pytest

# Adaptive goes without its English model, unless a test makes one.
os.environ["CLTC_ENGLISH_MODEL"] = "none"


@pytest.fixture(scope="session", autouse=True)
def _marks_of_this_run(tmp_path_factory: pytest.TempPathFactory) -> None:
    os.environ["XDG_STATE_HOME"] = str(tmp_path_factory.mktemp("state"))
