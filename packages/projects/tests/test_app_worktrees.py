import pytest

from rem_reflect.projects import Folder, clues, from_folder, infer

SHOP, OTHER, STORE = "example.com/acme/shop", "example.com/other/shop", "example.com/acme/store"
LAYOUTS = [
    "/home/me/conductor/workspaces/{name}/{tree}",
    "/home/me/.codex/worktrees/{tree}/{name}",
    "/home/me/.codex/worktrees/{tree}/{name}/docs",
    "/home/me/.cursor/worktrees/{name}/{tree}",
    "/home/me/.claude-worktrees/{name}/{tree}",
    "/home/me/code/{name}/.claude/worktrees/{tree}",
    "/home/me/code/{name}/.conductor/{tree}",
    "/home/me/code/{name}.worktrees/{tree}",
    "C:\\Users\\me\\.codex\\worktrees\\{tree}\\{name}",
]
PUSHED = "To example.com:acme/shop.git\n   1a2b3c4..5d6e7f8  main -> main"
NOTICES = [
    "remote: This repository moved. Please use the new location:  \nremote:   git@example.com:acme/store.git \n",
    "remote: Please update your Git remote:\nremote:\nremote:   git remote set-url origin ssh://example.com/acme/store\n",
]


def ids(*folders):
    return list(infer(folders).values())


def worktree(tree, *remotes, layout=LAYOUTS[0], name="shop"):
    return Folder(layout.format(name=name, tree=tree), clues=tuple(("remote", each) for each in remotes))


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("project", [SHOP, None])
def test_removed_worktrees_join_their_checkout_and_no_other(layout, project):
    stranger = worktree("c3", layout=layout, name="blog")
    main = Folder("/home/me/code/shop", project)
    *found, last = ids(main, worktree("a1", layout=layout), worktree("b2", layout=layout), stranger)
    assert found == [project or from_folder(main.path)] * 3
    assert last not in found


def test_one_worktree_that_showed_the_remote_names_the_rest():
    assert ids(worktree("oslo"), worktree("lima", SHOP)) == [SHOP, SHOP]


def test_two_repositories_of_one_name_stay_apart():
    unsure = worktree("oslo")
    assert ids(unsure, worktree("lima", SHOP), worktree("rome", OTHER)) == [
        from_folder(unsure.path),
        SHOP,
        OTHER,
    ]
    assert len(set(ids(unsure, Folder("/home/me/a/shop"), Folder("/home/me/b/shop")))) == 3


@pytest.mark.parametrize("notice", NOTICES)
def test_a_renamed_repository_is_one_under_its_new_name(notice):
    told = Folder("/w/old", clues=tuple(clues("git push", notice + PUSHED)))
    assert ids(told, worktree("oslo", SHOP, STORE), worktree("lima", SHOP)) == [STORE] * 3


def test_a_fork_is_not_its_upstream():
    assert ids(worktree("oslo", SHOP, SHOP, OTHER), Folder("/w/up", OTHER)) == [SHOP, OTHER]
