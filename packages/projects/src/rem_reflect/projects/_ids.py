"""Project ids. Hooks load this module, so it imports nothing at the top."""

NO_PROJECT = "user-level"
FOLDER_PREFIX = "dir:"


def from_remote(url: str) -> str | None:
    """Return `host/path` for a remote's URL, or None for one that only names a place on this machine."""
    host, path = _host_and_path(url.strip())
    path = path.partition("?")[0].partition("#")[0].strip("/").removesuffix(".git").rstrip("/")
    if not host or not path or {".", ".."}.intersection(path.split("/")):
        return None
    if not all(letter.isalnum() or letter in ".-_[]:" for letter in host):
        return None
    # An "@" here is the end of a password that held a slash.
    if "@" in path or "\\" in path or not path.isprintable():
        return None
    return f"{host.lower()}/{path}"


def _host_and_path(url: str) -> tuple[str, str]:
    scheme, has_scheme, rest = url.partition("://")
    if has_scheme:
        authority, _, path = rest.partition("/")
        host = authority.rpartition("@")[2]
        host = host[: host.find("]") + 1] if host.startswith("[") else host.partition(":")[0]
        return ("", "") if scheme.lower() == "file" else (host, path)
    # Git reads [user@]host:path only when no slash comes before the colon, and C: is a drive.
    address = url[url.partition("/")[0].rfind("@") + 1 :]
    host, _, path = address.partition(":")
    is_local = (len(host) == 1 and address == url) or host.lower() == "file" or path.startswith(":")
    return ("", "") if is_local else (host, path)


def from_folder(path: str) -> str:
    """Return the id of a project with no remote, given its top-level folder."""
    import hashlib

    return FOLDER_PREFIX + hashlib.sha256(path.encode("utf-8", "surrogatepass")).hexdigest()[:16]


def origin_of(git_config_text: str) -> str | None:
    """Return the URL of `origin` in a git config file, or else that of the only remote."""
    urls: dict[str, str] = {}
    remote = None
    for raw in git_config_text.splitlines():
        line = raw.strip()
        if line.startswith("["):
            header, _, line = line[1:].partition("]")
            section, _, name = header.replace(".", " ", 1).replace("\t", " ").partition(" ")
            remote = name.strip().strip('"') if section.lower() == "remote" else None
        key, _, value = line.partition("=")
        if remote and key.strip().lower() == "url" and (url := _config_value(value)):
            urls.setdefault(remote, url)  # git fetches from the first
    return urls.get("origin") or (next(iter(urls.values())) if len(urls) == 1 else None)


def _config_value(text: str) -> str:
    """A git config value without its quotes or comment. Outside quotes, `#` and `;` start a comment."""
    value = ""
    for index, piece in enumerate(text.split('"')):
        kept = piece if index % 2 else piece.partition("#")[0].partition(";")[0]
        value += kept
        if kept != piece:
            break
    return value.strip()
