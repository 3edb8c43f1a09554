"""Asks any OpenAI-compatible URL, to one deadline for the whole exchange."""

import ipaddress
import os
import threading
import time
import urllib.error
import urllib.request
from http.client import HTTPException
from urllib.parse import urlsplit

from returns.result import Failure, Result

from rem_reflect import oneshots
from rem_reflect.host.settings import Settings
from rem_reflect.oneshots import Outage, Reply

NAME = "openai"
_LONGEST_REPLY = 4 * 2**20
_PATH = "/chat/completions"


def call(settings: Settings, system: str, prompt: str, model: str | None) -> Result[Reply, Outage]:
    model = model or settings.provider_model
    if outage := unready(settings, model):
        return Failure(outage)
    parts = urlsplit(settings.provider_url or "")
    address = parts._replace(path=parts.path.rstrip("/").removesuffix(_PATH) + _PATH).geturl()
    headers = {"Content-Type": "application/json", "User-Agent": "rem-reflect"}
    if key := _key(settings):
        headers["Authorization"] = f"Bearer {key}"
    request = urllib.request.Request(address, oneshots.chat_request(model or "", system, prompt), headers)
    # A socket's timeout is for one read, so a server that trickles would never meet it.
    results: list[Result[Reply, Outage]] = []
    seconds = settings.model_timeout
    worker = threading.Thread(target=lambda: results.append(_exchange(request, seconds)), daemon=True)
    worker.start()
    worker.join(seconds)
    return results[0] if results else Failure(_late(seconds))


def unready(settings: Settings, model: str | None) -> Outage | None:
    """What the settings lack for a call."""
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


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified


def _is_usable(url: str) -> bool:
    try:
        parts = urlsplit(url)
        has_host = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return has_host and parts.scheme in ("http", "https") and "@" not in parts.netloc


def _key(settings: Settings) -> str:
    return os.environ.get(settings.provider_key_variable or "", "").strip()


def _exchange(request: urllib.request.Request, seconds: float) -> Result[Reply, Outage]:
    end = time.monotonic() + seconds
    # With no handler for redirects or errors, every status comes back as it is.
    opener = urllib.request.OpenerDirector()
    opener.add_handler(urllib.request.HTTPHandler())
    opener.add_handler(urllib.request.HTTPSHandler())
    if not is_loopback(request.full_url):
        opener.add_handler(urllib.request.ProxyHandler())
    try:
        with opener.open(request, timeout=seconds) as response:
            body = bytearray()
            while piece := response.read1(65536):
                body += piece
                if len(body) > _LONGEST_REPLY:
                    return Failure(Outage("error", "the reply is longer than 4 MiB"))
                if time.monotonic() > end:
                    return Failure(_late(seconds))
            return oneshots.chat_answer(response.status, body.decode(errors="replace"))
    except TimeoutError:
        return Failure(_late(seconds))
    except urllib.error.URLError as error:
        # Once connected, a part of the request may have gone.
        if isinstance(error.reason, TimeoutError | BrokenPipeError | ConnectionResetError):
            return Failure(Outage("error", f"the request was cut short: {error.reason}"))
        return Failure(Outage("missing", f"{request.host} cannot be reached: {error.reason}", sent=False))
    except (OSError, HTTPException, ValueError) as error:
        return Failure(Outage("error", f"the exchange failed: {error}"))


def _late(seconds: float) -> Outage:
    return Outage("timeout", f"no answer in {seconds:g} seconds")
