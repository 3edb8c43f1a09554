"""The OpenAI-compatible provider, against a server on loopback."""

import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from support.provider_calls import called
from support.stories import claude_session, stamp

# Each call starts a new interpreter.
pytestmark = pytest.mark.slow

ANSWER = {
    "choices": [{"message": {"content": "Because."}}],
    "usage": {"prompt_tokens": 9, "completion_tokens": 2},
}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers["Authorization"], body))
        with suppress(OSError):
            self.server.answer(self)

    def do_GET(self):
        self.server.requests.append((self.path, None, None))

    def send(self, status, text):
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(text.encode())

    def trickle(self):
        self.wfile.write(b"HTTP/1.0 200 OK\r\nX-Slow: ")
        while not self.server.closing.wait(0.1):
            self.wfile.write(b"z")

    def log_message(self, *_):
        pass


@pytest.fixture
def server(machine):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.closing = [], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.settings = f'provider_url = "{server.url}/v1/"\nprovider_model = "tiny"\n'
        machine.configure(server.settings)
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


def test_it_is_asked_directly_with_the_named_key_only(machine, server):
    server.answer = lambda handler: handler.send(200, json.dumps(ANSWER))
    reply = called(machine, "openai", http_proxy=server.url, OPENAI_API_KEY="other")
    assert reply == {"text": "Because.", "input_tokens": 9, "output_tokens": 2}
    # Through a proxy the path would be the whole address.
    [(path, key, body)] = server.requests
    assert (path, key, body["model"]) == ("/v1/chat/completions", None, "tiny")
    assert body["messages"][-1]["content"].startswith("[sno-oneshot]")


def test_a_refused_key_is_not_repeated(machine, server):
    machine.configure(server.settings + 'provider_key_variable = "MINE"')
    assert (called(machine, "openai")["kind"], server.requests) == ("login", [])
    server.answer = lambda handler: handler.send(401, "plum is wrong\n" * 99)
    outage = called(machine, "openai", MINE="plum")
    assert (outage["kind"], server.requests[0][1]) == ("login", "Bearer plum")
    assert "plum" not in outage["reason"]
    assert len(outage["reason"]) <= 240


@pytest.mark.parametrize(
    ("status", "text", "kind", "words"),
    [
        (429, '{"error": {"message": "Wait"}}', "limit", "Wait"),
        (302, "", "error", "redirects"),
        (200, "<html>", "error", "<html>"),
        pytest.param(200, " " * 5 * 2**20, "error", "4 MiB", id="too long"),
    ],
)
def test_anything_but_an_answer_is_an_outage_after_one_request(machine, server, status, text, kind, words):
    server.answer = lambda handler: handler.send(status, text)
    outage = called(machine, "openai")
    assert (outage["kind"], len(server.requests)) == (kind, 1)
    assert words in outage["reason"]


def test_a_trickle_meets_the_deadline(machine, server):
    machine.configure(server.settings + "model_timeout = 0.5")
    server.answer = Handler.trickle
    assert called(machine, "openai")["kind"] == "timeout"


@pytest.mark.parametrize("url", ["", "no address", "http://[", "http://:port"])
def test_an_unusable_address_sends_nothing(machine, url):
    machine.configure(f'provider_url = "{url}"\nprovider_model = "tiny"')
    outage = called(machine, "openai")
    assert (outage["kind"], outage["sent"]) == ("missing", False)


LONG_SESSION = [
    f"No, shelf {n} holds {n * 13} boxes of tea, so move them all to aisle {n * 7} and count again."
    for n in range(120)
]


def serve(server, window, reply, finish="stop"):
    """As Ollama does: a text longer than the window is cut to half of it, and the reply does not say so."""

    def answer(handler):
        tokens = len(json.dumps(server.requests[-1][2])) // 4
        choice = {"message": {"content": reply}, "finish_reason": finish}
        usage = {"prompt_tokens": tokens if tokens <= window else window // 2}
        handler.send(200, json.dumps({"choices": [choice], "usage": usage}))

    server.answer = answer


@pytest.fixture
def shop(machine, server):
    machine.configure(f'{server.settings}provider = "openai"\nmodel_calls = true')
    root = machine.repository("shop")
    claude_session(machine.home, root, LONG_SESSION)
    return root


def test_the_writer_asks_again_once_the_window_is_large_enough(machine, server, shop):
    serve(server, 2048, '{"lesson": null}')
    assert "OLLAMA_CONTEXT_LENGTH" in " ".join(machine.json("run")["notices"])
    assert machine.rows("SELECT outcome FROM session_versions") == []
    serve(server, 65_536, '{"lesson": null}')
    machine.run("run", "--now", stamp(time.time() + 86_400))
    assert machine.rows("SELECT outcome FROM session_versions") == [("none",)]


def test_learn_leaves_a_cut_history_unread(machine, server, shop):
    serve(server, 2048, '{"lessons": []}')
    assert "OLLAMA_CONTEXT_LENGTH" in machine.run("learn", "--yes", cwd=shop, code=1).stderr
    assert machine.json("learn", "--print", cwd=shop)


def test_learn_keeps_the_whole_lessons_of_a_reply_that_ran_out_of_room(machine, server, shop):
    [dossier] = machine.json("learn", "--print", cwd=shop)
    evidence = [{"tag": dossier["entries"][0]["tag"], "quote": "move them all to aisle 0 and count again"}]
    lesson = {"trigger": "moving boxes", "advice": "Count them again.", "evidence": evidence}
    serve(server, 65_536, f'{{"lessons": [{json.dumps(lesson)}, {{"trigger": "mov', "length")
    done = machine.run("learn", "--yes", cwd=shop)
    assert "Count them again." in done.stdout
    assert "OLLAMA_CONTEXT_LENGTH" in done.stdout + done.stderr
