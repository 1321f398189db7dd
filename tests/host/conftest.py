import pytest

from host import config


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working folder, and no option set in the environment."""
    (folder := tmp_path / "host").mkdir()
    monkeypatch.chdir(folder)
    for name in config.ENVIRONMENT.values():
        monkeypatch.delenv(name, raising=False)
    return folder
