import json
import random
import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rem_reflect.redaction import MASK, redact, redact_json


def noise(length, seed=0):
    return "".join(random.Random(seed).choices(string.ascii_letters + string.digits, k=length))


TOKENS = [
    *(prefix + noise(40) for prefix in ("sk-ant-api03-", "sk-", "ghp_", "glpat-", "AIza", "hf_", "xoxb-12-")),
    "AKIA" + noise(16).upper(),
    f"eyJ{noise(20)}.eyJ{noise(30)}.{noise(43)}",
]
BEGIN, END = (f"-----{word} EC PRIVATE KEY-----" for word in ("BEGIN", "END"))
BODY = [noise(64, seed) for seed in range(4)] + [noise(10, 9) + "=="]
FORMS = [
    "export DB_PASSWORD=@@ && make",
    "PGPASSWORD='@@' psql",
    "db:\n  password: @@\n  port: 5432",
    '{"clientSecret": "@@"}',
    '{\\"password\\": \\"@@\\"}',
    "login --password @@ --verbose",
    "Server=db;Pwd=@@;Port=1",
    "redis://:@@@cache:6379",
    "Authorization: Basic @@",
    "curl -s -u admin:@@ localhost",
    "mysql -uroot -p@@ shop",
    "<password>@@</password>",
    "- name: DB_PASSWORD\n  value: @@",
    "İ \ud800 密码 API_KEY=@@",
]
HARMLESS = [
    "token = self.next_token()",
    "password: str",
    "max_tokens=100",
    "def read(self, pwd=None):",
    "connect(password=password)",
    'input("Password: ") + "x"',
    "API_KEY=$API_KEY TOKEN=${TOKEN} SECRET=<token> PWD=/srv/app",
    "PASSWORD_FILE=/run/secrets/db",
    "postgres://app:${PASSWORD}@db/app",
    "--- PASS: TestParseV2Header (0.00s)",
    "commit 3f786850e387550fdab836ed7e6dc881de23001b",
    "key: 123e4567-e89b-42d3-a456-426614174000",
    f'START = "{BEGIN}"\nSTOP = "{END}"',
]


@pytest.mark.parametrize("token", TOKENS, ids=range(len(TOKENS)))
@pytest.mark.parametrize("around", ["{}", "use {}, then", "a\\n{}\\nb", "'{}'"])
def test_tokens_go_wherever_they_stand(token, around):
    assert redact(around.format(token)) == around.format(MASK)


@pytest.mark.parametrize("form", FORMS, ids=range(len(FORMS)))
def test_only_the_value_goes(form):
    assert redact(form.replace("@@", "plum7tree", 1)) == form.replace("@@", MASK, 1)


@pytest.mark.parametrize("text", HARMLESS)
def test_code_and_placeholders_stay(text):
    assert redact(text) == text


@pytest.mark.parametrize("lines", [[BEGIN, *BODY, END], [BEGIN, *BODY[:2]], [*BODY[3:], END], BODY])
@pytest.mark.parametrize("prefix", ["", "  12\t", "+", "deploy/id.pem:3:"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\\n"])
def test_private_keys_go_however_they_are_printed(lines, prefix, newline):
    masked = redact(newline.join(prefix + line for line in lines) + "\nnext step")
    assert not any(line in masked for line in BODY)
    assert masked.endswith("next step")


@given(
    st.lists(st.sampled_from([*TOKENS, *FORMS, *HARMLESS, *BODY, BEGIN, END, MASK, *" \n=\"'"]) | st.text())
)
def test_redacting_twice_changes_nothing(pieces):
    once = redact("".join(pieces))
    assert redact(once) == once


def test_json_is_masked_by_name_and_by_shape():
    def document(secret, token):
        env = [{"name": "DB_PASSWORD", "value": secret}]
        return {"password": secret, "env": env, "argv": ["--password", secret, token], "max_tokens": 5}

    original = document("plum", TOKENS[0])
    before = json.dumps(original)
    assert redact_json(original) == document(MASK, MASK)
    assert json.dumps(original) == before
