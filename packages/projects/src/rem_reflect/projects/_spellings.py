"""Keys that are equal for every spelling of one remote or one folder. Hooks load this module."""

from collections.abc import Callable

# Hosts known to ignore the case of a repository's path. A plain git server does not.
_FORGES = ("github.com", "gitlab.com", "bitbucket.org", "codeberg.org", "dev.azure.com")
_SELF_HOSTED_FORGES = ("github.", "gitlab.", "gitea.", "forgejo.")
_SSH_PREFIXES = ("ssh.", "altssh.", "www.")


def is_remote(project: str) -> bool:
    """Whether the text has the form `host/path`, unlike a folder, a `dir:` id or a plain name."""
    host, _, path = project.partition("/")
    return bool(host and path) and not host.endswith(":") and "\\" not in project


def with_real_host(project: str, real_host: Callable[[str], str]) -> str:
    """The id with an ssh alias, or a forge's second address, replaced by the host that it stands for."""
    if not is_remote(project):
        return project
    host, _, path = project.partition("/")
    if host not in _FORGES:
        host = real_host(host)
    if host.startswith(_SSH_PREFIXES) and host.partition(".")[2] in _FORGES:
        host = host.partition(".")[2]
    return f"{host}/{path}"


def remote_key(project: str, real_host: Callable[[str], str] = str) -> str:
    """The same text for every id of one repository. By default no host is an alias."""
    project = with_real_host(project, real_host)
    host = project.partition("/")[0]
    if host == "dev.azure.com":  # Its ssh paths start with /v3, and its https paths hold /_git.
        project = project.replace(".com/v3/", ".com/", 1).replace("/_git/", "/")
    ignores_case = host in _FORGES or host.startswith(_SELF_HOSTED_FORGES) or host.endswith(".ghe.com")
    return project.lower() if ignores_case else project


def folder_key(path: str) -> str:
    """The same text for a folder as Windows and WSL name it. Only a Windows drive ignores case."""
    slashed = path.removeprefix("\\\\?\\").replace("\\", "/")
    if slashed.lower().startswith(("//wsl$/", "//wsl.localhost/")):
        path = slashed = "/" + "/".join(slashed.split("/")[4:])
    if slashed.startswith("/mnt/") and slashed[5:6].isalpha() and slashed[6:7] in ("", "/"):
        return f"{slashed[5]}:{slashed[6:]}".lower()
    is_on_drive = slashed[:1].isalpha() and slashed[1:3] in (":", ":/")
    return slashed.lower() if is_on_drive else path
