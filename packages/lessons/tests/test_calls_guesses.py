from support.calls import ROOT, absent, called, drafts, edited, failed, opened, ran, session


def test_one_wrong_folder_is_one_lesson_across_tools_files_and_clones():
    (lesson,) = drafts(
        [absent("src/views/cart.ts"), opened("src/pages/cart.ts")],
        session(1, [absent("src/views/home.ts", "/w/b"), opened("src/pages/home.ts", "/w/b")], cwd="/w/b"),
        [failed("cat src/views/pay.ts", "cat: src/views/pay.ts: No such file or directory")],
    )
    assert lesson.advice.startswith(
        "`src/views/` is the wrong place to look. What you would look for there is in `src/pages/`"
    )
    assert (lesson.signature.path, lesson.signature.fix, len(lesson.evidence)) == (
        "src/views",
        "src/pages",
        3,
    )


def test_a_folder_that_was_removed_is_a_wrong_guess_afterwards():
    (lesson,) = drafts(
        [opened("app/old/a.py")], [absent("app/old")], [absent("app/old/b.py"), opened("app/b.py")]
    )
    assert lesson.advice.startswith("There is no `app/old/` folder.")
    assert lesson.signature.fix == "app"


def test_windows_paths_are_relative_to_the_project():
    root = "C:\\Users\\me\\shop"
    calls = [absent("ci\\build.yml", root), opened("ci\\build.yaml", root)]
    (lesson,) = drafts(session(0, calls, cwd=root), session(1, calls, cwd=root))
    assert lesson.advice == "There is no `ci/build.yml`. The file to open is `ci/build.yaml`."


def test_one_file_sought_under_many_names():
    names = ("utils", "helpers", "common")
    (lesson,) = drafts(*([absent(f"t/{name}.py"), opened("t/kit.py")] for name in names))
    assert lesson.signature.fix == "t/kit.py"


def test_unrelated_absent_files_teach_nothing():
    assert (
        drafts([absent("a/cart.py"), opened("a/main.py")], [absent("a/zone.py"), opened("a/main.py")]) == []
    )


def test_one_session_is_not_a_habit():
    assert drafts([absent("a.yml"), opened("a.yaml"), absent("a.yml")]) == []


def test_a_file_that_exists_later_was_no_wrong_guess():
    calls = [absent("a.yml"), opened("a.yaml")]
    assert drafts(calls, calls, [edited("a.yml")]) == []


def test_a_probe_is_no_guess():
    calls = [failed("ls a.yml", "ls: a.yml: No such file or directory"), ran("cat a.yaml")]
    assert drafts(calls, calls) == []


def test_a_refused_tool_argument_names_the_value_that_worked():
    def calls(title):
        tool = "mcp__jira__create"
        return [
            called(tool, "Validation failed", title=title, board="Web"),
            called(tool, title=title, board="SHOP"),
        ]

    (lesson,) = drafts(calls("one"), calls("two"))
    assert "`board` set to `SHOP`" in lesson.advice
    assert lesson.signature.tool == "mcp__jira__create"


def test_a_renamed_tool_argument():
    calls = [called("mcp__db__ask", "query is required", sql="x"), called("mcp__db__ask", query="x")]
    assert drafts(calls, calls)[0].advice == "`db ask` takes `query`, not `sql`."


def test_a_mistyped_id_teaches_nothing():
    def calls(number):
        return [called("mcp__jira__get", "Not found", id="A-0"), called("mcp__jira__get", id=f"A-{number}")]

    assert drafts(calls(1), calls(1), calls(2)) == []


def test_a_root_path_used_in_a_subfolder_is_no_wrong_guess():
    miss = failed("cat web/a.ts", "cat: web/a.ts: No such file or directory", cwd=f"{ROOT}/web")
    assert drafts([miss, opened("web/a.ts")], [miss, opened("web/a.ts")]) == []
