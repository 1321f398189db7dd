"""What the host configures. `host.config` reads it."""

from pydantic import BaseModel, ConfigDict, SecretStr


class Config(BaseModel):
    """The contents of `config.toml`."""

    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    token: SecretStr = SecretStr("")
    database_url: str
