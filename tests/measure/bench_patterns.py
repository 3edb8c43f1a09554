"""How the time of every pattern grows with ten times the text."""

import importlib
import pkgutil
import re
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

import rem_reflect
from rem_reflect import lessons, redaction, shell
from rem_reflect.shell._patterns import LazyPattern

_UNITS = [*"a A 1 . - / _ : = ' \" ` \\ ( [ { < $ # * , ; @ | 项 é".split(), " ", "\t", "\n"]  # noqa: SIM905
_UNITS += [
    "a ",
    "a.",
    "a-",
    "a/",
    "a=",
    "a:",
    "1,",
    "1-",
    "a_",
    "aA",
    "--a ",
    "$(",
    "<a",
    "\\u",
    "no ",
    "key",
    "a://",
    ", ",
]
_SMALL_LENGTH = 500
_TOO_SHORT_TO_TIME = 0.003
_MAX_RATIO = 30
"""Ten times the text takes 10 times as long if growth is linear, and 100 times if it is quadratic."""


def patterns():
    """Yields (name, method to time, whether it takes bytes) for each module-level regular expression.

    The method is `findall`, which tries every position, except where the module uses `match` or `fullmatch`.
    """
    for folder in rem_reflect.__path__:
        for module in pkgutil.walk_packages([folder], "rem_reflect."):
            importlib.import_module(module.name)
    for module in [module for name, module in sys.modules.items() if name.startswith("rem_reflect.")]:
        source = Path(module.__file__).read_text("utf-8")
        for key, value in vars(module).items():
            members = (
                value.values() if isinstance(value, dict) else value if isinstance(value, tuple) else [value]
            )
            for each in (each for each in members if isinstance(each, re.Pattern | LazyPattern)):
                for use in set(re.findall(rf"\b{key}(?:\[[^]]*\])?\.(\w+)", source)) or {"findall"}:
                    function = getattr(each, use if use.endswith("match") else "findall")
                    yield f"{module.__name__}.{key}", function, isinstance(each.pattern, bytes)


def _seconds(function, text):
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    start = time.process_time()
    with suppress(KeyboardInterrupt):
        signal.setitimer(signal.ITIMER_REAL, 0.3)
        function(text)
        signal.setitimer(signal.ITIMER_REAL, 0)
    return time.process_time() - start


def growth(function, as_bytes=False):
    """The most that ten times the text slows `function` down, and the repeated string that did it."""
    worst = (0.0, "")
    for unit in _UNITS:
        small, large = (unit * (size // len(unit)) + "\0" for size in (_SMALL_LENGTH, 10 * _SMALL_LENGTH))
        if as_bytes:
            small, large = small.encode(), large.encode()
        if (slow := _seconds(function, large)) > _TOO_SHORT_TO_TIME:
            worst = max(
                worst, (min(slow, _seconds(function, large)) / max(_seconds(function, small), 1e-6), unit)
            )
        if worst[0] > 2 * _MAX_RATIO or slow > 0.25:
            return max(worst[0], 2 * _MAX_RATIO), unit
    return worst


def measure():
    results = {
        f"{name}[{n}]": growth(function, as_bytes) for n, (name, function, as_bytes) in enumerate(patterns())
    }
    whole = (redaction.redact, shell.split, lessons.is_correction, lessons.terms, lessons.headline)
    results |= {each.__name__: growth(each) for each in whole}
    steep = {name: result for name, result in results.items() if result[0] > _MAX_RATIO}
    print(
        f"## Ten times the text\n\n{len(results)} patterns and functions on {len(_UNITS)} repeated strings: ",
        end="",
    )
    print(f"{len(steep)} took over {_MAX_RATIO} times as long.")
    for name, (ratio, unit) in steep.items():
        print(f"- {name}: {ratio:.0f}× on {unit!r}")
