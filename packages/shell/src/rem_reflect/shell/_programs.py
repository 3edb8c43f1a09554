"""What well-known programs do with their arguments: run another program, change folder or only print help."""

from ._patterns import lazy_pattern

Words = tuple[str, ...]

ASSIGNMENT = lazy_pattern(r"[A-Za-z_]\w*+\+?=")
_SCRIPT_FLAG = lazy_pattern(r"-[eiluxv]{0,4}c[eiluxv]{0,4}")
_PYTHON = lazy_pattern(r"py|python[\d.]*+")


def _table(rows: dict[str, str]) -> dict[str, frozenset[str]]:
    return {name: frozenset(options.split()) for name, options in rows.items()}


# Programs that run the rest of their line as it is, each with its options that take a value.
WRAPPERS = _table({
    "sudo": "-u -g -D -h -p --user --group --chdir", "doas": "-u", "env": "-u -C --unset --chdir",
    "nice": "-n", "timeout": "-k -s --kill-after --signal", "gtimeout": "-k -s", "time": "-f -o", "nohup": "",
    "exec": "-a", "command": "", "builtin": "", "stdbuf": "-i -o -e", "setsid": "", "caffeinate": "-t -w",
    "xargs": "-I -n -P -L -d -a -E -s", "cross-env": "",
})  # fmt: skip
_UV = (
    "--with --with-editable --with-requirements --from --python -p --project --directory --package --extra "
    "--group --env-file --index"
)
# Programs that run the rest of their line in an environment of their own.
_LAUNCHERS = _table({
    "npx": "-p --package", "bunx": "-p --package", "pnpx": "", "npm exec": "-p --package -w --workspace",
    "pnpm exec": "", "pnpm dlx": "--package", "yarn exec": "", "yarn dlx": "-p", "bun x": "-p --package",
    "uv run": _UV, "uvx": _UV, "poetry run": "", "pipenv run": "", "pdm run": "", "hatch run": "",
    "pipx run": "--spec", "pixi run": "-e", "conda run": "-n -p --name --prefix --cwd", "bundle exec": "",
    "micromamba run": "-n -p", "dotenv": "-e -f -v", "xvfb-run": "-s -n", "corepack": "", "python -m": "",
})  # fmt: skip
_FOLDER_OPTIONS = _table({
    "git": "-C --work-tree", "make": "-C --directory", "env": "-C --chdir", "sudo": "-D --chdir", "go": "-C",
    "npm": "--prefix -C", "pnpm": "-C --dir", "yarn": "--cwd", "bun": "--cwd", "uv": "--directory --project",
    "poetry": "-C --directory", "cargo": "-C --manifest-path", "just": "-d --working-directory", "ninja": "-C",
    "terraform": "-chdir", "conda": "--cwd", "composer": "-d --working-dir", "gradle": "-p --project-dir",
})  # fmt: skip
_GIT_VALUE_OPTIONS = ("-C", "-c", "--git-dir", "--work-tree", "--namespace")
_TAKE_TEXT = ("-m", "--message", "-c", "-e", "-k", "--title", "--body", "--grep")
_H_IS_NOT_HELP = ("ls", "du", "df", "free", "sort", "grep", "tree", "shutdown")
_V_IS_VERSION = ("node", "npm", "npx", "pnpm", "yarn", "bun", "ruby", "php", "perl", "docker", "git", "tsc")


def program_name(word: str) -> str:
    """The word without a Windows program's ending, or the backslash that bypasses an alias."""
    name = word[:-4] if word[-4:].lower() in (".exe", ".cmd", ".bat", ".ps1") else word
    return name[1:] if name.rfind("\\") == 0 else name


def base_name(word: str) -> str:
    """The program's name without its folder."""
    return program_name(word[max(word.rfind("/"), word.rfind("\\")) + 1 :])


def after_launcher(words: Words, at: int) -> int:
    """Where the command starts that the wrapper or launcher at `at` runs, or `at` if it runs none."""
    name = base_name(words[at])
    name = "python" if _PYTHON.fullmatch(name) else name
    pair = " ".join((name, *words[at + 1 : at + 2]))
    if pair in _LAUNCHERS:
        take_values, end = _LAUNCHERS[pair], at + 2
    elif name in WRAPPERS or name in _LAUNCHERS:
        take_values, end = WRAPPERS[name] if name in WRAPPERS else _LAUNCHERS[name], at + 1
    else:
        return at
    while end < len(words) and (words[end][:1] == "-" or ASSIGNMENT.match(words[end])):
        option = words[end]
        only_looks = name in ("command", "sudo") and option in ("-v", "-V", "-pv", "-l")
        if only_looks or option in ("--help", "--version"):
            return at
        end += 2 if option in take_values else 1
    if name.endswith("timeout"):
        end += 1
    return end if end < len(words) else at


def script_of(words: Words) -> str | None:
    """The text that `bash -c`, `powershell -Command`, `cmd /c` or `eval` runs."""
    name = base_name(words[0]).lower()
    if name == "eval":
        return " ".join(words[1:])
    if name in ("sh", "bash", "zsh", "dash", "ksh"):
        for at, word in enumerate(words[1:-1], 1):
            if _SCRIPT_FLAG.fullmatch(word):
                return words[at + 1]
            if word == "-n" or not (word.startswith("-") or words[at - 1].endswith("o")):
                break
    elif name in ("powershell", "pwsh", "cmd"):
        for at, word in enumerate(words[:-1]):
            if word.lower() in ("-command", "-c", "/c"):
                return " ".join(words[at + 1 :])
    return None


def folders_named(words: Words) -> list[str]:
    """The folders that options such as `-C` send the program to, in order."""
    name = base_name(words[0])
    if not (options := _FOLDER_OPTIONS.get(name)):
        return []
    own = words[: subcommand_at(words)] if name == "git" else words
    found = []
    for word, following in zip(own, (*own[1:], ""), strict=True):
        if word == "--":
            break
        option, equals, value = word.partition("=")
        if option in options and (folder := value if equals else following):
            found.append(folder.removesuffix("Cargo.toml"))
    return found


def subcommand_at(words: Words) -> int:
    """The position of git's subcommand, after its own options. For any other program, 1."""
    at = 1
    while program_name(words[0]) == "git" and at < len(words) and words[at].startswith("-"):
        at += 2 if words[at] in _GIT_VALUE_OPTIONS else 1
    return at


def help_option(words: Words) -> str:
    """The option that makes the program only print its help or version, or an empty string."""
    name = base_name(words[0])
    if words[1:] in (("-V",), ("-version",), ("/?",)) or (words[1:] == ("-v",) and name in _V_IS_VERSION):
        return words[1]
    for previous, word, following in zip(words, words[1:], (*words[2:], "-"), strict=False):
        if word == "--":
            break
        # `psql -h HOST` and `gem install --version 2` do real work.
        may_take_value = word == "--version" or (word == "-h" and name not in _H_IS_NOT_HELP)
        if previous not in _TAKE_TEXT and (word == "--help" or (may_take_value and following[:1] == "-")):
            return word
    return ""
