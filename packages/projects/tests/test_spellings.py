import pytest

from rem_reflect.projects import (
    Checkout,
    Folder,
    from_folder,
    infer,
    is_excluded,
    locate,
    same_names,
    ssh_host_name,
)

CONFIG = """Include conf.d/*
Host work job # both
    HostName = "Example.com"
Host *-eu !old-eu
\thostname %h.example.net
Match originalhost lab,attic
  Hostname=lab.example.org
Match exec "true"
  HostName never.example.org
Host tunnel
  HostName localhost
Host work
  HostName second.example.com
"""


@pytest.mark.parametrize(
    ("alias", "host"),
    [
        ("work", "example.com"),
        ("job", "example.com"),
        ("git-eu", "git-eu.example.net"),
        ("old-eu", "old-eu"),
        ("attic", "lab.example.org"),
        ("club", "example.org"),
        ("tunnel", "tunnel"),
    ],
)
def test_an_alias_is_read_as_ssh_reads_it(alias, host):
    included = ["Host club\nHostName example.org\nInclude conf.d/*"]
    assert ssh_host_name(alias, CONFIG, lambda _: included) == host


@pytest.mark.parametrize(
    ("used", "other", "is_same"),
    [
        ("github.com/Acme/Shop", "github.com/acme/shop", True),
        ("github.com/Acme/Shop", "gh/ACME/shop", True),
        ("gitlab.com/acme/shop", "altssh.gitlab.com/Acme/shop", True),
        ("dev.azure.com/acme/web/_git/shop", "ssh.dev.azure.com/v3/acme/web/shop", True),
        ("example.com/Acme/Shop", "example.com/acme/shop", False),
        ("gitlab.com/acme/shop", "gh/acme/shop", False),
    ],
)
def test_spellings_of_one_repository_take_the_name_in_use(used, other, is_same):
    same = same_names({used: 2, other: 1}, [], {}, lambda host: {"gh": "ssh.github.com"}.get(host, host))
    assert used not in same
    assert (same.get(other) == used) == is_same


@pytest.mark.parametrize(
    ("one", "other", "projects"),
    [
        ("/mnt/d/Work/Shop", "/mnt/d/work/shop", 1),
        ("/mnt/d/Work/Shop", "D:\\work\\Shop", 1),
        ("/home/me/Shop", "\\\\wsl.localhost\\Ubuntu\\home\\me\\Shop", 1),
        ("/home/me/Shop", "/home/me/shop", 2),
        ("/mnt/data/Shop", "/mnt/data/shop", 2),
    ],
)
def test_only_a_windows_drive_ignores_case(one, other, projects):
    assert len(set(infer([Folder(one), Folder(other)]).values())) == projects
    assert is_excluded(other, None, [one]) == (projects == 1)
    checkouts = [Checkout(root, "", from_folder(root)) for root in (one, other)]
    assert len(same_names({}, checkouts, {}, str)) == 2 - projects


def test_a_hook_finds_a_windows_folder_in_a_case_that_no_session_used():
    assert locate("/mnt/d/WORK/shop", None, None, {"d:/work/shop": ("dir:1", False)}.get) == "dir:1"
