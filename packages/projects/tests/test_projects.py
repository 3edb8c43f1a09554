import pytest
from hypothesis import given
from hypothesis import strategies as st

from rem_reflect.projects import NO_PROJECT, Folder, clues, from_folder, from_remote, infer, origin_of

API, OTHER = "example.com/acme/api", "example.com/other/api"
PUSHED = "To example.com:acme/api.git\n   1a2b3c4..5d6e7f8  main -> main"
FILES = ("billing/refunds.py", "billing/ledger.py", "jobs/nightly.py")


def folder(path, project=None, shown=(), files=()):
    remotes = tuple(("remote", remote) for remote in shown)
    return Folder(path, project, remotes, frozenset(f"{path}/{file}" for file in files))


def ids(*folders):
    return list(infer(folders).values())


@pytest.mark.parametrize(
    "url",
    [
        "git@Example.com:acme/api.git",
        "https://me:p@ss@example.com/acme/api/",
        "ssh://example.com:22/acme/api",
    ],
)
def test_every_spelling_of_a_remote_is_one_project(url):
    assert from_remote(url) == API


@pytest.mark.parametrize(
    "url", ["", "/srv/api", "../api", "file:///srv/api", "C:/api", "h.io:a/../b", "https://u:a/b@h/c"]
)
def test_local_and_broken_remotes_are_none(url):
    assert from_remote(url) is None


def test_origin_wins_and_an_only_remote_will_do():
    fork = '[remote "fork"]\n\turl = a:b ; note\n'
    assert origin_of(fork) == "a:b"
    assert origin_of(fork + '[remote "origin"]\nURL = "c:d"\n[submodule "x"]\nurl = e:f') == "c:d"
    assert origin_of(fork + '[remote "up"]\nurl = c:d') is None


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("git commit -m 'fix; cd docs' && git push -u origin main 2>&1 | tail", PUSHED),
        ("git remote -v", "origin\thttps://u:pw@example.com/acme/api (fetch)\nup\th.io:x/y (fetch)"),
        ('gh pr create --body "$(cat <<\'EOF\'\ncd "x\nEOF\n)"', "https://example.com/acme/api/pull/7"),
    ],
)
def test_a_call_shows_its_remote(command, output):
    assert clues(command, output) == [("remote", API)]


@pytest.mark.parametrize(
    "command", ["cd ../x && git push", "git -C x push", "git push up", "echo 'git push'"]
)
def test_a_call_about_another_repository_shows_nothing(command):
    assert clues(command, PUSHED) == []


def test_listed_worktrees_join_their_repository():
    shown = clues("git worktree list", "/w/my api  1a2b3c4 [main]\n/w/fix     5d6e7f8 (detached HEAD)")
    assert ids(Folder("/w/fix", None, tuple(shown)), folder("/w/my api", API)) == [API, API]


def test_worktrees_without_a_remote_share_their_checkouts_id():
    assert ids(folder("/w/a/.worktrees/1"), folder("/w/a/.worktrees/2")) == [from_folder("/w/a")] * 2


def test_subfolders_join_a_repository_also_on_windows():
    assert ids(folder("D:\\Проекты\\api", shown=[API]), folder("d:/проекты/api/docs")) == [API, API]


@pytest.mark.parametrize("path", ["/", "/home/me", "/Users/me", "/private/tmp", "C:\\Users\\me"])
def test_a_home_or_root_is_no_project_and_swallows_nothing(path):
    assert ids(folder(path, shown=[API]), folder(f"{path}/x")) == [NO_PROJECT, from_folder(f"{path}/x")]


def test_shared_files_join_only_a_namesake_with_no_rival():
    known, gone = folder("/a/api", API, files=FILES), folder("/b/api-2", files=FILES)
    assert ids(known, gone) == [API, API]
    assert ids(known, folder("/b/shop", files=FILES))[1] == from_folder("/b/shop")
    assert ids(known, folder("/c/api", OTHER, files=FILES), gone) == [API, OTHER, from_folder(gone.path)]


@given(st.dictionaries(st.text("/\\a.:", max_size=8), st.sampled_from([None, API, OTHER])))
def test_known_projects_stay_and_order_does_not_matter(known):
    folders = [folder(path, project, files=FILES) for path, project in known.items()]
    found = infer(folders)
    assert found == infer(folders[::-1])
    assert all(found[path] == (project or found[path]) for path, project in known.items())
