"""Judges a value by its looks alone, where no syntax says that it is a secret."""

import re

from rem_reflect.redaction._values import is_placeholder, is_random

_TERM = re.compile(
    r"(?:sha|md|base|utf|u?int|float|aes|rsa|[ehpr]s|argon|pbkdf|pkcs|oauth|auth|ipv|http|tls|ed|rfc|iso|cve"
    r"|python|postgres|sqlite|win|arm|amd|x)[-_]?\d++|(?<![a-z])v\d++|e2e|k8s|i18n|[2m]fa|ec2|1password|\bs3",
    re.IGNORECASE,
)
_ORDINARY = re.compile(
    r"""[-./~\\].*|[\d.,]++(?:[-+/][A-Za-z-]*+|[A-Za-z]{1,2})  # flags, amounts
    |\d{4}-\d\d-\d\d.*|[A-Z]++-\d++|L\d++-L?\d++  # dates, tickets, lines
    |[\w.+-]++@[\w-]++\.[\w.]++|[\w./@-]+\.[a-z]{1,5}(?:[:\#].*)?                    # addresses and files
    |(?:[A-Za-z_.-]{2,}+/).*|[A-Za-z_]{2,}+\.[A-Za-z_]{2}.*|[A-Z0-9]++(?:_[A-Z0-9]++)++  # paths and code
    |(?:toolu|call|msg|req)_\w++|@[\w-]++/.*|.*(?:a-z|0-9|%[2-7][0-9a-fA-F].*%[2-7]).*  # ids, patterns, queries
    """,
    re.VERBOSE,
)
_BASE64 = re.compile(r"[A-Za-z0-9+/]{20,}+=*+")
_SLUG = re.compile(r"[a-z0-9]++(?:[-_./][a-z0-9]++)++")
_HEX = re.compile(r"[0-9a-f-]{7,}")
_SYMBOL = re.compile(r"[A-Za-z][!@#$%^&][A-Za-z!@#$%^&]")
_DIGIT = re.compile(r"\d")
_LETTERS = re.compile(r"[A-Za-z]")


def looks_chosen(value: str) -> bool:
    """Whether `value` mixes letters with digits or symbols, and is no name, path, amount or version."""
    if not 6 <= len(value) <= 500 or is_placeholder(value) or not _LETTERS.search(value):
        return False
    if _ORDINARY.fullmatch(value) and not (_BASE64.fullmatch(value) and is_random(value)):
        return False
    return bool(_DIGIT.search(_TERM.sub("", value)) or _SYMBOL.search(value))


def looks_strong(value: str) -> bool:
    """Whether `value` looks chosen and is unlike the name of a host, a branch or a commit."""
    if len(value) < 8 or _SLUG.fullmatch(value) or _HEX.fullmatch(value) or not looks_chosen(value):
        return False
    return value not in (value.lower(), value.upper()) or is_random(value) or not value.isalnum()


def looks_generated(value: str) -> bool:
    return len(value) >= 12 and is_random(value) and looks_chosen(value)
