"""Each member of the workspace declares exactly what its source imports."""

import ast
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parent.parent
MEMBERS = sorted(path.parent for top in ("apps", "packages") for path in ROOT.glob(f"{top}/*/pyproject.toml"))
DISTRIBUTIONS = {
    "Stemmer": "pystemmer",
    "huggingface_hub": "huggingface-hub",
    "markdown_it": "markdown-it-py",
    "ruamel": "ruamel.yaml",
}


def settings(member):
    return tomllib.loads((member / "pyproject.toml").read_text("utf-8"))


def declared(member):
    project = settings(member)["project"]
    lists = [project["dependencies"], *project.get("optional-dependencies", {}).values()]
    return {Requirement(text).name: text for texts in lists for text in texts}


def bundled(member):
    hook = settings(member)["tool"]["hatch"]["build"].get("hooks", {}).get("custom", {})
    return {f"rem-reflect-{name}" for name in hook.get("bundle", [])}


def imported_modules(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from (f"{node.module}.{each.name}" for each in node.names)


def imported(member):
    """The distributions whose modules the member imports."""
    names = set()
    for file in (member / "src").rglob("*.py"):
        for top, *rest in (module.split(".") for module in imported_modules(file)):
            if top == "rem_reflect":
                # The bare namespace belongs to every member.
                names.update(f"rem-reflect-{name}" for name in rest[:1])
            elif top not in sys.stdlib_module_names and top != "_typeshed":
                names.add(DISTRIBUTIONS.get(top, top))
    return names - {f"rem-reflect-{member.name}"}


@pytest.mark.parametrize("member", MEMBERS, ids=lambda path: path.name)
def test_a_member_declares_what_it_imports(member):
    assert set(declared(member)) | bundled(member) == imported(member)


def test_the_root_declares_what_the_members_need_from_outside():
    needed = {text for member in MEMBERS for text in declared(member).values()}
    assert set(declared(ROOT).values()) == {text for text in needed if not text.startswith("rem-reflect-")}


@pytest.mark.parametrize("name", ["checks", "redaction", "transcripts"])
def test_a_library_needs_no_other_member_and_has_the_licence(name):
    library = ROOT / "packages" / name
    assert not [each for each in declared(library) if each.startswith("rem-reflect")]
    assert (library / "LICENSE").read_bytes() == (ROOT / "LICENSE").read_bytes()


def test_the_libraries_bundle_in_the_same_way():
    assert len({path.read_bytes() for path in ROOT.glob("packages/*/hatch_build.py")}) == 1
