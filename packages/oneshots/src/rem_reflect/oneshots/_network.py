"""The variables that decide how a call reaches its model, which the daily run needs as much as a shell does."""

from collections.abc import Callable, Mapping

from ._table import CLIS

KEYS_LEFT_OUT = "REM_REFLECT_KEYS_LEFT_OUT"
"""Holds the names, parted by spaces, of the keys that `setup` saw and did not give to the daily run."""

_PROXIES = ("HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY", "NO_PROXY")
_FILES = (
    *("SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "AWS_CA_BUNDLE"),
    *("CODEX_CA_CERTIFICATE", "CLAUDE_CODE_CLIENT_CERT", "CLAUDE_CODE_CLIENT_KEY"),
    *("AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE", "GOOGLE_APPLICATION_CREDENTIALS"),
)
_TRUST = ("SSL_CERT_DIR", "CLAUDE_CODE_CERT_STORE", "NODE_USE_SYSTEM_CA", "NODE_USE_ENV_PROXY")
# These choose a cloud account in place of the maker's own service.
_CLOUDS = (
    *(f"CLAUDE_CODE_USE_{name}" for name in ("BEDROCK", "VERTEX", "FOUNDRY", "ANTHROPIC_AWS", "GATEWAY")),
    *("AWS_PROFILE", "AWS_REGION", "AWS_DEFAULT_REGION", "ANTHROPIC_AWS_WORKSPACE_ID"),
    *("ANTHROPIC_VERTEX_PROJECT_ID", "CLOUD_ML_REGION", "GOOGLE_CLOUD_PROJECT", "GOOGLE_CLOUD_LOCATION"),
    *("ANTHROPIC_FOUNDRY_RESOURCE", "AZURE_OPENAI_RESOURCE_NAME"),
)
# A gateway or a cloud has its own names for models.
_MODELS = (
    "ANTHROPIC_MODEL",
    *(f"ANTHROPIC_DEFAULT_{name}_MODEL" for name in ("FABLE", "OPUS", "SONNET", "HAIKU")),
)


def network_variables(variables: Mapping[str, str], absolute: Callable[[str], str]) -> dict[str, str]:
    """The proxies, certificates and routes among `variables`, and the names of the routes' keys.

    `absolute` is applied to each file's path. No API key is returned, but a URL may hold a password.
    """
    addresses = [pair for cli in CLIS.values() for pair in cli.addresses.items()]
    choices = [name for cli in CLIS.values() for name in cli.choices]
    names = (*_PROXIES, *map(str.lower, _PROXIES), *_TRUST, *_CLOUDS, *_MODELS, *choices, *dict(addresses))
    kept = {name: variables[name] for name in names if variables.get(name)}
    kept |= {name: absolute(variables[name]) for name in _FILES if variables.get(name)}
    if keys := {key for _, keys in addresses for key in keys if variables.get(key)}:
        kept[KEYS_LEFT_OUT] = " ".join(sorted(keys))
    return kept
