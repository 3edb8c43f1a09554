"""The two entry points, and the cheap tests that decide which rules a text needs.

Most texts hold no secret, so a rule's module, and `re` with it, is imported only when a text could
match. Each rule yields the spans to mask.
"""

from rem_reflect.redaction import _labels

MASK = "[REDACTED]"

# A secret's name, or a command that takes one, holds one of these words.
_WORDS = (
    *("pass", "pwd", "pw", "secret", "token", "key", "auth", "credential", "cookie"),
    *(
        "bearer",
        "cred",
        "login",
        "log in",
        "machine ",
        "identified",
        "hook",
        "echo",
        "printf",
        "net use",
        "rabbitmqctl",
        "sqlplus",
    ),
)

# A shape has "x" where the text has a character of the alphabet, so `find` locates long runs.
_DIGITS = b"0123456789"
_ALPHANUMERIC = _DIGITS + b"abcdefghijklmnopqrstuvwxyz"
_TOKEN_SHAPE = bytes(ord("x" if byte in _ALPHANUMERIC + b"_-." else " ") for byte in range(256))
_BASE64_SHAPE = bytes(ord("x" if byte in _ALPHANUMERIC + b"+/" else " ") for byte in range(256))
_SHORTEST_TOKEN = b"x" * 20
_LONGEST_VALUE = 500
_PEM_LINE = b"x" * 64


def redact(text: str) -> str:
    """Return `text` with every secret replaced by `MASK`. Redacting the result changes nothing."""
    # A mask can put a word boundary before something else, so look again until nothing changes.
    while spans := _secrets(text):
        masked = _mask(text, spans)
        if masked == text:
            break
        text = masked
    return text


def redact_json(value: object) -> object:
    """Return a copy of decoded JSON with its strings redacted, and those under secret names masked."""
    # Iterative, so that no depth that a decoder accepted can overflow the stack.
    root = [value]
    pending: list[tuple[list[object] | dict[object, object], object, str]] = [(root, 0, "")]
    while pending:
        parent, slot, name = pending.pop()
        item = parent[slot]  # type: ignore[call-overload]
        if isinstance(item, str):
            item = MASK if _is_named_secret(name, item) else redact(item)
        elif isinstance(item, dict):
            item = _with_redacted_keys(item)
            pending.extend((item, key, _name_of(key, item)) for key in item)
        elif isinstance(item, list | tuple):
            item = _with_masked_arguments(list(item))
            pending.extend((item, index, _flag_before(index, item) or name) for index in range(len(item)))
        parent[slot] = item  # type: ignore[call-overload]
    return root[0]


def _secrets(text: str) -> list[tuple[int, int]]:
    # One character for each of the text's: Unicode lower-casing can change the length.
    lower = text.lower() if text.isascii() else text.encode("ascii", "replace").decode().lower()
    spans: list[tuple[int, int]] = []
    # An id or a name alone has no room for a label and a value.
    has_room = len(lower) > 100 or not lower.replace("-", "").replace("_", "").isalnum()
    if not has_room and len(text) < len(_SHORTEST_TOKEN):
        return spans
    for word in _WORDS if has_room else ():
        if word in lower:
            import rem_reflect.redaction._words as words

            spans += words.spans(text, lower, word)
    for label in _labels.possible_in(text, lower) if has_room else ():
        import rem_reflect.redaction._nearby as nearby

        spans += nearby.translated_spans(text, label)
    if has_room and _may_hold_a_short_secret(text, lower):
        import rem_reflect.redaction._short_secrets as short_secrets

        spans += short_secrets.spans(text)
    if " -" in text or "<<<" in text:
        import rem_reflect.redaction._programs as programs

        spans += programs.flag_spans(text)
        spans += programs.here_string_spans(text) if "<<<" in text else ()
    if "@" in text and ("://" in text or "@tcp(" in text or "jdbc:" in text):
        import rem_reflect.redaction._carriers as carriers

        spans += carriers.url_passwords(text)
    if "sig" in lower and "=" in text:
        import rem_reflect.redaction._carriers as carriers

        spans += carriers.url_signatures(text)
    if len(text) >= len(_SHORTEST_TOKEN):
        data = lower.encode()
        shape = data.translate(_TOKEN_SHAPE)
        # Long names and paths are common, but a token has a capital or a digit.
        if shape.find(_SHORTEST_TOKEN) >= 0 and (lower != text or data.translate(None, _DIGITS) != data):
            import rem_reflect.redaction._tokens as tokens

            spans += tokens.spans(text, shape, _SHORTEST_TOKEN)
        if "PRIVATE KEY" in text or (len(text) > 128 and data.translate(_BASE64_SHAPE).find(_PEM_LINE) >= 0):
            import rem_reflect.redaction._pem as pem

            spans += pem.spans(text)
    return spans


def _may_hold_a_short_secret(text: str, lower: str) -> bool:
    if "PASS" in text or "PIN" in text or "pw=" in lower or "pw =" in lower:
        return True
    return "pin is " in lower or "pin code" in lower or ("api" in lower and "key" in lower)


def _mask(text: str, spans: list[tuple[int, int]]) -> str:
    parts: list[str] = []
    done = 0
    for start, end in sorted(spans):
        if start > done or not parts:
            parts += (text[done:start], MASK)
        done = max(done, end)
    return "".join(parts) + text[done:]


def _with_redacted_keys(mapping: dict[object, object]) -> dict[object, object]:
    copy: dict[object, object] = {}
    for key, item in mapping.items():
        if isinstance(key, str) and (masked := redact(key)) != key:
            key = masked
            while key in copy or key in mapping:  # two masked keys must not lose an entry
                key = f"{key} {len(copy)}"
        copy[key] = item
    return copy


def _name_of(key: object, mapping: dict[object, object]) -> str:
    """Kubernetes, HAR and others write a variable or header as {"name": ..., "value": ...}."""
    name = mapping.get("name", key) if key == "value" else key
    return name if isinstance(name, str) else ""


def _flag_before(index: int, arguments: list[object]) -> str:
    flag = arguments[index - 1] if index else None
    return flag if isinstance(flag, str) and flag.startswith("--") else ""


def _is_named_secret(name: str, value: str) -> bool:
    lower = name.lower()
    for word in _WORDS:
        if word in lower:
            import rem_reflect.redaction._values as values

            named = values.is_secret(values.kind_of(name), name, value, literal=True)
            return named or _is_secret_after(f"{name}: ", value)
    return not name.isascii() and _is_secret_after(f"{name}: ", value)


def _is_secret_after(context: str, value: str) -> bool:
    """Whether the whole of `value` would be masked in a text where it follows `context`."""
    if len(value) > _LONGEST_VALUE or len(context) > _LONGEST_VALUE:
        return False
    return (len(context), len(context) + len(value)) in _secrets(context + value)


def _with_masked_arguments(arguments: list[object]) -> list[object]:
    """Return a copy of a list, with a password masked where it follows a program's short flag."""
    copy = list(arguments)
    for index in range(2, len(copy)):
        flag, value = copy[index - 1], copy[index]
        if isinstance(flag, str) and flag.startswith("-") and isinstance(value, str):
            words = (word[:40] for word in copy[max(0, index - 10) : index] if isinstance(word, str))
            if _is_secret_after(" ".join(words) + " ", value):
                copy[index] = MASK
    return copy
