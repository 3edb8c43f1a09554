import os

import pytest

from rem_reflect.cli.models.providers.http_request import _proxy_for

PROXY = "http://127.0.0.1:3128"


@pytest.mark.parametrize(
    ("url", "variables", "proxy"),
    [
        ("https://models.example/v1", {"https_proxy": PROXY}, PROXY),
        ("https://models.example/v1", {"https_proxy": "127.0.0.1:3128"}, PROXY),
        ("https://models.example/v1", {"http_proxy": PROXY, "all_proxy": PROXY}, None),
        ("https://models.example/v1", {"https_proxy": PROXY, "no_proxy": ".example"}, None),
        ("http://localhost:11434/v1", {"http_proxy": PROXY}, None),
        ("http://[::1]:11434/v1", {"http_proxy": PROXY}, None),
    ],
)
def test_which_proxy_is_chosen(monkeypatch, url, variables, proxy):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert _proxy_for(url) == proxy
