"""Asks a model at any OpenAI-compatible URL."""

import os
from urllib.parse import urlsplit

from returns.result import Failure, Result

from rem_reflect import oneshots
from rem_reflect.host.settings import Settings
from rem_reflect.oneshots import Outage, Reply

NAME = "openai"
_PATH = "/chat/completions"


def call(
    settings: Settings, system: str, prompt: str, model: str | None, seconds: float
) -> Result[Reply, Outage]:
    model = model or settings.provider_model
    if outage := settings_problem(settings, model):
        return Failure(outage)
    parts = urlsplit(settings.provider_url or "")
    address = parts._replace(path=parts.path.rstrip("/").removesuffix(_PATH) + _PATH).geturl()
    headers = {"Content-Type": "application/json", "User-Agent": "rem-reflect"}
    if key := _key(settings):
        headers["Authorization"] = f"Bearer {key}"
    from . import http_request  # httpx is slow to import, and most commands call no URL.

    body = oneshots.chat_request(model or "", system, prompt)
    response = http_request.post(address, headers, body, seconds)
    return response.bind(
        lambda received: oneshots.chat_answer(received.status, received.text, system + prompt)
    )


def settings_problem(settings: Settings, model: str | None) -> Outage | None:
    """Why no call can be made with these settings, or None if one can."""
    if not settings.provider_url or not model:
        return Outage("missing", "set provider_url and provider_model in config.toml", sent=False)
    if not _is_usable(settings.provider_url):
        reason = "provider_url must be like http://localhost:11434/v1, with no user or password in it"
        return Outage("missing", reason, sent=False)
    key = _key(settings)
    if settings.provider_key_variable and not (key and key.isascii() and key.isprintable()):
        reason = f"the variable {settings.provider_key_variable} holds no usable key"
        return Outage("login", reason, sent=False)
    return None


def _is_usable(url: str) -> bool:
    try:
        parts = urlsplit(url)
        has_host = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return has_host and parts.scheme in ("http", "https") and "@" not in parts.netloc


def _key(settings: Settings) -> str:
    return os.environ.get(settings.provider_key_variable or "", "").strip()
