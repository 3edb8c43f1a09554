import pytest

from rem_reflect.host.files import digest, read_if_present


def test_only_a_missing_file_reads_as_none(tmp_path):
    (tmp_path / "empty").touch()
    assert read_if_present(tmp_path / "empty") == b""
    assert read_if_present(tmp_path / "missing") is None
    with pytest.raises(IsADirectoryError):
        read_if_present(tmp_path)


def test_a_missing_file_and_an_empty_one_have_different_digests():
    assert digest(None) == ""
    assert digest(b"") == "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"
