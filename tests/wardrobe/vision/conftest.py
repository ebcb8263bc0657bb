from functools import partial

import pytest
from django.conf import settings

from wardrobe.vision.models.sessions import Models
from wardrobe.vision.models.weights import ModelUnavailableError
from wardrobe.vision.pipeline import read_photo
from wardrobe.vocabulary.lookup import load_shipped_vocabulary


@pytest.fixture(scope="session")
def vocabulary():
    return load_shipped_vocabulary()


@pytest.fixture(scope="session")
def models():
    models = Models(folder=settings.MODELS_DIR, threads=1)
    try:
        models.load_backbone()
    except ModelUnavailableError as error:
        pytest.skip(str(error))
    return models


@pytest.fixture(scope="session")
def siglip(models):
    try:
        return models.load_siglip()
    except ModelUnavailableError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def read(models, vocabulary):
    return partial(read_photo, models=models, vocabulary=vocabulary)


@pytest.fixture
def no_rembg(tmp_path, monkeypatch):
    """Hides any weights that rembg has left on this machine."""
    for name in ("U2NET_HOME", "REMBG_HOME", "XDG_DATA_HOME", "HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))


@pytest.fixture
def no_models(tmp_path, monkeypatch, settings, no_rembg):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    settings.MODELS_DIR = tmp_path / "models"
    return Models(folder=settings.MODELS_DIR, threads=1)


@pytest.fixture
def backbone_alone(models, tmp_path, monkeypatch, settings, no_rembg):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    folder = tmp_path / "models"
    folder.mkdir()
    for file in settings.MODELS_DIR.glob("dinov2-*"):
        if file.suffix != ".lock":
            (folder / file.name).symlink_to(file)
    settings.MODELS_DIR = folder
    return Models(folder=folder, threads=1)
