import pytest

from xling.corpus.load import load_sentences
from xling.files import BUNDLED
from xling.learners.training import TrainSettings, train
from xling.model.folder import save_model


def _trained(tmp_path_factory, language):
    folder = tmp_path_factory.mktemp("models") / language
    sentences = load_sentences(BUNDLED / f"data/samples/{language}.conll")
    save_model(train(sentences, TrainSettings(), language), folder)
    return folder


@pytest.fixture(scope="session")
def small(tmp_path_factory):
    """A model that knows the Catalan sample by heart, and loads at once."""
    return _trained(tmp_path_factory, "ca")


@pytest.fixture(scope="session")
def other(tmp_path_factory):
    return _trained(tmp_path_factory, "es")


@pytest.fixture
def tag(run, small):
    """Run `xling tag` with the small model."""
    return lambda *arguments, **options: run("tag", "--model", small, *arguments, **options)
