"""No change to a redaction rule goes unmarked."""

from binascii import crc32
from pathlib import Path

from rem_reflect import redaction
from rem_reflect.store import masking_mark


def test_the_rules_version_is_the_checksum_of_the_redaction_package():
    files = sorted(Path(redaction.__file__).parent.rglob("*.py"), key=Path.as_posix)
    checksum = crc32("".join(path.read_text(encoding="utf-8") for path in files).encode()) >> 1 or 1
    assert checksum == masking_mark.RULES_VERSION, f"Set RULES_VERSION in masking_mark.py to {checksum}."
