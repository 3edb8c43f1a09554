import pytest

from rem_reflect.projects import projects_named

SHOP, ADMIN, API = "example.com/acme/Shop", "example.com/acme/shop-admin", "example.com/other/api"


@pytest.mark.parametrize(
    ("text", "is_path", "at_folder", "expected"),
    [
        pytest.param(SHOP, False, API, [SHOP], id="a whole id"),
        pytest.param("SHOP", False, None, [SHOP], id="the last part beats a substring"),
        pytest.param("admin", False, None, [ADMIN], id="a substring"),
        pytest.param("acme", False, None, [SHOP, ADMIN], id="ambiguous"),
        pytest.param("shop", False, API, [SHOP], id="a name beats a folder"),
        pytest.param("acme", False, API, [API], id="a folder settles an ambiguous name"),
        pytest.param("src", False, API, [API], id="a folder that is no name"),
        pytest.param("acme", False, "dir:1", [SHOP, ADMIN], id="a folder without sessions"),
        pytest.param(".", True, API, [API], id="a path"),
        pytest.param("/api", True, "dir:1", [], id="a path is never a name"),
        pytest.param("blog", False, None, [], id="unknown"),
    ],
)
def test_which_projects_a_word_means(text, is_path, at_folder, expected):
    assert projects_named(text, [SHOP, ADMIN, API], is_path=is_path, at_folder=at_folder) == expected
