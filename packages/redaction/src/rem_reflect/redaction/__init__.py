"""Masks secrets in text and in decoded JSON values."""

from rem_reflect.redaction._redact import MASK, redact, redact_json

__all__ = ["MASK", "redact", "redact_json"]
