"""A model on loopback that gives scripted replies and keeps what it was sent."""

import json
import re
import threading
from collections import deque
from contextlib import contextmanager
from dataclasses import dataclass
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from . import dialects


@dataclass(frozen=True)
class Request:
    path: str
    body: dict

    @property
    def text(self):
        """Every string in the request, whichever dialect it is in."""
        return "\n".join(_strings(self.body))


class Model(ThreadingHTTPServer):
    """`script` holds the replies still to give, and `requests` is the log.

    A reply is a text, a Call, or a function that makes one of them from the Request.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.script, self.requests = deque(), []


@contextmanager
def serving():
    with Model() as model:
        threading.Thread(target=model.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield model
        finally:
            model.shutdown()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        # Codex tries a WebSocket first, and falls back at once only on this status.
        status = HTTPStatus.UPGRADE_REQUIRED if "Upgrade" in self.headers else HTTPStatus.NOT_FOUND
        self._refuse(status, "only model calls are served")

    def do_POST(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        path = urlsplit(self.path).path
        named = {}
        # Gemini's API names the model, and asks for a stream, in the path.
        if found := re.fullmatch(rf"{dialects.GEMINI_PATH}/(.+):(streamG|g)enerateContent", path):
            path, named = dialects.GEMINI_PATH, {"model": found[1], "stream": found[2] != "g"}
        if path not in dialects.BY_PATH:
            return self._refuse(HTTPStatus.NOT_FOUND, "only model calls are served")
        body = json.loads(sent) | named
        self.server.requests.append(Request(path, body))
        if not body.get("stream"):
            return self._refuse(HTTPStatus.BAD_REQUEST, "only streams are served")
        if not self.server.script:
            return self._refuse(HTTPStatus.BAD_REQUEST, "the script has ended")
        step = self.server.script.popleft()
        reply = step(Request(path, body)) if callable(step) else step
        stream = dialects.BY_PATH[path](reply, body["model"])
        return self._answer(HTTPStatus.OK, "text/event-stream", stream)

    def log_message(self, *_):
        pass

    def _refuse(self, status, why):
        error = {"type": "error", "error": {"type": "invalid_request_error", "message": why}}
        self._answer(status, "application/json", json.dumps(error))

    def _answer(self, status, kind, text):
        data = text.encode()
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)


def _strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _strings(part)
