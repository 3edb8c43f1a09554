"""No word of an unquoted text is lost as a flag."""

import json

import pytest

from rem_reflect.cli.free_text import options_and_words

TEXT = "Install tools with npm install --global only"


@pytest.mark.parametrize(
    ("line", "names", "options", "words"),
    [
        ("--json a b --agent pi", 0, "--json --agent pi", "a b"),
        ("a --json --agent pi b --agent=pi", 0, "--agent=pi", "a --json --agent pi b"),
        ("id --agent pi a --json b", 1, "--agent pi", "id a --json b"),
        ("git checkout -- file", 0, "", "git checkout -- file"),
        ("id -- --json a --json", 1, "", "id --json a --json"),
        ("a --agent", 0, "--agent", ""),
    ],
)
def test_only_flags_around_the_text_are_options(line, names, options, words):
    assert options_and_words(line.split(), ["--json"], ["--agent"], names) == (options.split(), words.split())


def test_a_memory_keeps_every_word_and_its_project(machine):
    shop = machine.repository("shop", "git@example.com:acme/shop.git")

    def memory(line):
        return json.loads(machine.run("memory", *line.split(), "--json", cwd=shop).stdout)

    first = memory(f"remember --harness claude {TEXT}")
    assert (first["text"], first["scope"]) == (TEXT, "project")
    text = "Pass --json or --help or --agent pi to it"
    assert memory(f"correct {first['id']} --harness codex {text}")["text"] == text
    assert memory("remember Tabs are wide --global")["scope"] == "all"
    assert "extra argument" in machine.run("add", "Use", "--all-projects", "rarely", cwd=shop, code=2).stderr


def test_a_slot_keeps_every_word_or_refuses(machine):
    shop = machine.repository("shop", "git@example.com:acme/shop.git")

    def slot(line, code=0):
        return machine.run("slot", *line.split(), cwd=shop, code=code)

    slot("replace guidance --here Run gcloud --project shop first")
    slot("append --name guidance Pass --here to it")
    slot("append guidance Then --name it well")
    assert "would be lost" in slot("append guidance --text two words", code=1).stderr
    assert (
        "Run gcloud --project shop first\\nPass --here to it\\nThen --name it well"
        in slot("get guidance").stdout
    )
