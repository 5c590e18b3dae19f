import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

import xling
from xling.cli.main import cli
from xling.corpus.load import load_sentences
from xling.files import BUNDLED
from xling.learners.training import read_settings, train

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")

CORPORA = os.environ.get("XLING_DATA")


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """Each test has its own working folder and cache, and sees no corpora unless it asks."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XLING_CACHE", str(tmp_path / ".cache"))
    monkeypatch.delenv("XLING_DATA", raising=False)


@pytest.fixture
def corpora(isolated, monkeypatch):
    """The folder of big corpora that `XLING_DATA` names."""
    if not CORPORA:
        pytest.skip("needs the corpora: set XLING_DATA")
    monkeypatch.setenv("XLING_DATA", CORPORA)
    return Path(CORPORA)


@pytest.fixture
def run():
    """Run a command in this process and return click's result. A traceback fails the test."""

    def invoke(*arguments, stdin=None, ok=True):
        result = CliRunner().invoke(cli, [str(a) for a in arguments], input=stdin, catch_exceptions=False)
        assert (result.exit_code == 0) == ok, result.output
        return result

    return invoke


@pytest.fixture(scope="session")
def samples():
    """The folder of bundled samples."""
    return BUNDLED / "data" / "samples"


@pytest.fixture(scope="session")
def spanish(samples):
    """A few labelled Spanish sentences."""
    return load_sentences(samples / "es.conll")


@pytest.fixture(scope="session")
def small_model(spanish):
    """A Spanish CRF that has learned `spanish` by heart."""
    return train(spanish, read_settings("default", ["crf.l2=0.05"]))


@pytest.fixture(scope="session")
def catalan_tagger():
    """The bundled Catalan model."""
    return xling.load("ca")
