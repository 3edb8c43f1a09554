import pytest
from hypothesis import given
from hypothesis import strategies as st

from rem_reflect.lessons._words import is_correction, is_negative, terms


@pytest.mark.parametrize(
    "text",
    [
        "No, use the other endpoint",
        "nope",
        "That's wrong: the limit is ten",
        "Stop. I told you not to edit the schema.",
        "you forgot the migration",
        "why did you delete my branch?",
        "please don’t reformat the file",
        "不对，这个项目用 pnpm",
        "違います。pnpm を使ってください",
        "아니, 그게 아니라 yarn 써줘",
    ],
)
def test_corrections(text):
    assert is_correction(text)


@pytest.mark.parametrize(
    "text",
    [
        "No problem",
        "no, thanks",
        "use a heredoc",
        "never mind",
        "note the nonce",
        "don't worry about it",
        "Add a retry. Don't wait longer than a second.",
        "what does this mean?\n```\nNo, that's wrong\n```",
        "I get this error:\nthat is wrong type for field",
        "<rem-reflect>\nNo, never use pip\n</rem-reflect>\nadd a flag",
        "そうですか？",
        "这样对不对",
        "有什么区别",
        "",
    ],
)
def test_not_corrections(text):
    assert not is_correction(text)


@pytest.mark.parametrize(
    ("text", "negative"),
    [
        ("Never push to main.", True),
        ("- Do not edit dist/", True),
        ("Avoid mocks", True),
        ("No default exports", True),
        ("Migrations must not drop columns", True),
        ("Use uv, not pip.", False),
        ("Use uv; don't use pip.", False),
        ("No, use uv", False),
        ("Don't forget to run the linter", False),
        ("不要直接修改生成的文件", True),
        ("别忘了更新文档", False),
        ("main に push しないでください", True),
        ("main에 푸시하지 마", True),
    ],
)
def test_polarity(text, negative):
    assert is_negative(text) is negative


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Please write the tests", "adding a test"),
        ("delete unused dependencies", "Removed the unused dependency"),
        ("open pull requests", "opening a PR"),
        ("committing", "commits"),
        ("summarize", "summarised"),
        ("ＰＮＰＭ", "pnpm"),
    ],
)
def test_wordings_share_their_terms(one, other):
    assert terms(one) == terms(other) != frozenset()


def test_names_stay_whole_and_cjk_becomes_bigrams():
    assert terms("package.json 数据库") == {"package.json", "数据", "据库"}


@given(st.text())
def test_surrounding_space_changes_no_terms(text):
    assert terms(f" {text}\n") == terms(text)
