import base64

import pytest

from host import config
from host.cli import main
from host.run import invite_link

TOKEN = base64.b64encode(b"123456789012345678").decode() + ".secret.secret"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.delenv("DATABASE_URL", raising=False)
    return tmp_path


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "There is no Discord token. To get one"),
        ("token = abc", "not valid TOML"),
        ("token = 5", "token: Input should be a valid string"),
        ('tokn = "secret"', "There is no option “tokn”"),
        ('token = "secret"', "not a Discord bot token"),
        ('database_url = "games.db"', "not a database URL"),
        ('database_url = "sqlite://"', "names no file"),
        (f'token = "{TOKEN}"\ndatabase_url = "sqlite:///missing/games.db"', "Cannot use the database"),
        (f'token = "{TOKEN}"\ndatabase_url = "sqlite:///config.toml"', "file is not a database"),
    ],
)
def test_a_bad_config_names_its_cause_and_changes_nothing(folder, capsys, text, cause):
    (folder / "config.toml").write_text(text)
    assert main(["run"]) == 1
    message = capsys.readouterr().err
    assert cause in message
    assert "secret" not in message
    assert [(file.name, file.read_text()) for file in folder.iterdir()] == [("config.toml", text)]


def test_a_missing_config_is_named(capsys):
    assert main(["run", "--config", "elsewhere.toml"]) == 1
    assert "Cannot read elsewhere.toml" in capsys.readouterr().err


def test_a_config_saved_by_a_word_processor_is_read_and_the_database_lies_beside_it(folder):
    (folder / "bot").mkdir()
    (folder / "bot/config.toml").write_bytes("\ufeffToken = “ abc ”\r\n".encode())
    loaded = config.load("bot/config.toml")
    assert loaded.token.get_secret_value() == "abc"
    assert loaded.database_url == f"sqlite+aiosqlite:///{folder}/bot/hydrospanner.db"


def test_the_environment_overrides_the_file(folder, monkeypatch):
    (folder / "config.toml").write_text('token = "file"')
    monkeypatch.setenv("DISCORD_TOKEN", "environment")
    assert config.load().token.get_secret_value() == "environment"


def test_the_invite_link_asks_for_the_least_permissions():
    link = invite_link(TOKEN)
    assert "client_id=123456789012345678" in link
    assert "permissions=274877959168" in link
