import pytest

from rem_reflect.host.files import decoded, decoded_for_edit, encoded_like

SAVED_AS = [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be")]


@pytest.mark.parametrize(("mark", "codec"), SAVED_AS)
def test_an_edit_is_saved_as_the_file_was(mark, codec):
    original = f"{mark}café\r\n".encode(codec)
    assert decoded(original) == decoded_for_edit(original) == "café\r\n"
    assert encoded_like("café\r\n茶", original) == f"{mark}café\r\n茶".encode(codec)


def test_bytes_that_are_not_utf8_survive_an_edit():
    original = "café".encode("latin-1")
    assert decoded(original) == "caf\ufffd"
    assert encoded_like(decoded_for_edit(original) + "!", original) == original + b"!"
