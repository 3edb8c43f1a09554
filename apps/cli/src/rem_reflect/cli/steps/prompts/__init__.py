"""What models are asked, a file for each."""

from pathlib import Path


def text(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")
