"""One HTTP POST, with a limit on its total time and on the size of the reply."""

import ipaddress
import ssl
import threading
import time
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx
from returns.result import Failure, Result, Success

from rem_reflect.oneshots import Outage

_MAX_REPLY_BYTES = 4 * 2**20


class Response(NamedTuple):
    status: int
    text: str


def post(url: str, headers: dict[str, str], body: bytes, seconds: float) -> Result[Response, Outage]:
    """The response, whatever its status. Redirects are not followed."""
    # httpx's timeout applies to each read, so a server that sends a byte at a time would never reach it.
    results: list[Result[Response, Outage]] = []
    worker = threading.Thread(target=lambda: results.append(_post(url, headers, body, seconds)), daemon=True)
    worker.start()
    worker.join(seconds)
    return results[0] if results else Failure(_timeout(seconds))


def _post(url: str, headers: dict[str, str], body: bytes, seconds: float) -> Result[Response, Outage]:
    deadline = time.monotonic() + seconds
    try:
        # The system's certificates, not httpx's own, so that a company's authority is trusted.
        certificates = ssl.create_default_context()
        client = httpx.Client(proxy=_proxy_for(url), verify=certificates, trust_env=False, timeout=seconds)
        # A compressed reply could expand far past the size limit.
        headers = headers | {"Accept-Encoding": "identity"}
        with client, client.stream("POST", url, headers=headers, content=body) as response:
            reply = bytearray()
            for chunk in response.iter_raw():
                reply += chunk
                if len(reply) > _MAX_REPLY_BYTES:
                    return Failure(Outage("error", "the reply is longer than 4 MiB"))
                if time.monotonic() > deadline:
                    return Failure(_timeout(seconds))
            return Success(Response(response.status_code, reply.decode(errors="replace")))
    except httpx.TimeoutException:
        return Failure(_timeout(seconds))
    except (httpx.ConnectError, httpx.ProxyError) as error:
        return Failure(Outage("missing", f"{urlsplit(url).netloc} cannot be reached: {error}", sent=False))
    except ImportError:  # How httpx refuses a SOCKS proxy.
        return Failure(Outage("missing", "a SOCKS proxy cannot be used; name an HTTP one", sent=False))
    except (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError) as error:
        return Failure(Outage("error", f"the exchange failed: {error}"))


def _proxy_for(url: str) -> str | None:
    """The proxy that the system names for this URL's scheme, if any. A local server never gets one."""
    parts = urlsplit(url)
    proxy = getproxies().get(parts.scheme)
    if not proxy or _is_local(parts.hostname or "") or proxy_bypass(parts.netloc):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def _is_local(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified


def _timeout(seconds: float) -> Outage:
    return Outage("timeout", f"no answer in {seconds:g} seconds")
