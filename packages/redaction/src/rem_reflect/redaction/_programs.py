"""Passwords that programs take: after a short flag, by position, from a pipe or from a here-string."""

import re
from collections.abc import Iterator

from rem_reflect.redaction._looks import looks_chosen, looks_strong
from rem_reflect.redaction._values import is_placeholder

# The programs whose password follows each flag.
_PROGRAMS = {
    "-p": r"mongo\w*|sshpass|twine|cqlsh|mqtt|rabbitmqadmin|cypher-shell|useradd|usermod|jfrog|hydra|nxc"
    r"|(?:docker|podman|buildah|skopeo|nerdctl|oras|crane auth|registry|az|oc|cf|fly|sf) login|rdesktop"
    r"|security (?:unlock|create)-keychain|wbinfo|psexec|evil-winrm|iperf3",
    "-P": r"sqlcmd|bcp|osql|isql|tsql|mssql-cli|unzip|zip|zipcloak|mosquitto_\w+|ipmitool|security import",
    "-w": r"ldap[a-z]+|security add-\w+-password",
    "-a": r"(?:redis|valkey|keydb)-(?:cli|benchmark)",
    "-s": r"ldappasswd|slappasswd",
    "-k": r"openssl (?:enc|aes[\w-]*|des3?)|security set-key-partition-list",
    "-K": r"openssl (?:enc|aes[\w-]*)",
    "-N": r"ssh-keygen",
    "-A": r"snmp[a-z]+",
    "-X": r"snmp[a-z]+",
    "-c": r"snmp[a-z]+",
}
# These take it only when it is joined to the flag.
_JOINED = {"-p": r"mysql\w*|mariadb[\w-]*|7z[ar]?|7zz|rar|unrar", "-hp": r"rar|unrar"}
# These take a user, a mark and the password.
_WITH_USER = {
    "-u": r"curl|lftp",
    "-U": r"curl|smb[a-z]+|rpcclient|net",
    "-a": r"https?|xh",
    "--auth": r"https?|xh",
    "--user": r"curl|smb[a-z]+|etcdctl",
    "--proxy-user": r"curl",
    "--creds": r"skopeo|podman|buildah",
}
_ARGUMENT = r"""(?:\\?"(?P<double>[^"\\\n]{1,200}+)|'(?P<single>[^'\n]{1,200}+)|(?P<bare>[^\s"'`\\;|]++))"""
_VALUE = re.compile(_ARGUMENT)
_FLAG = re.compile(
    r" -(?:(?P<named>(?:src|dest|new)?(?:store|key)pass|pass(?:word|in|out)?|pw|w?passwd)[ =]"
    r"|-(?:auth|user|proxy-user|creds)(?=[ =])|hp|[pPwaskKNAXcuU])"
)
_USER = re.compile(r"""[ =]?["']?[^\s:%,"']{0,100}+[:%,](?P<value>[^\s"'`]++)""")
_COMMAND_END = re.compile(r"[|;]|&&|(?<!\\)\n")
_READS_A_SECRET = (
    r"(?:sudo(?: -\w+)* -\w*S|chpasswd|passwd|kinit|cryptsetup|(?i:pass(?:word|phrase)-(?:stdin|fd))"
    r"|--with-(?:token|api-key)|\blogin\b|secret (?:set|put|create)|smbpasswd|vncpasswd|htpasswd|\bsu\b)"
)
_OPTION = r"(?:-\S{1,40} ){0,6}"
# Each pattern is tried where its word stands in the text.
_AT_WORD = {
    "echo": rf"echo {_OPTION}{_ARGUMENT}\\?[\"']? ?\|(?!\|)[^\n|;&]{{0,200}}?{_READS_A_SECRET}",
    "printf": rf"""printf (?:["']?%s(?:\\n)?["']? )?{_ARGUMENT}["']? ?\|(?!\|)[^\n|;&]{{0,200}}?{_READS_A_SECRET}""",
    "pass": rf"(?:(?<=ht)passwd {_OPTION}(?:\S{{1,200}} ){{1,2}}|(?<=wpa_)passphrase \S{{1,64}} )"
    rf"(?=\S{{0,64}}\d){_ARGUMENT}(?![^\n]{{0,2}} \w)",
    "net use": rf"net user \S{{1,64}} (?![/*])(?=\S{{0,64}}\d){_ARGUMENT}",
    "rabbitmqctl": rf"rabbitmqctl (?:add_user|change_password|authenticate_user) \S{{1,64}} {_ARGUMENT}",
    "sqlplus": r"sqlplus (?:-\w ){0,3}\w{1,64}/(?P<bare>[^\s@]++)",
    "auth": r"AUTH (?:[a-z]{1,32} )?(?=\S{0,64}\d)(?P<bare>[^\s\"'`]{8,}+)",
    "secret": rf"secret set \w{{1,64}} (?:-b|--body) {_ARGUMENT}",
}
WORDS = frozenset(_AT_WORD)


def flag_spans(text: str) -> Iterator[tuple[int, int]]:
    for match in _FLAG.finditer(text):
        flag, end = match[0].strip(), match.end()
        joined = not text.startswith((" ", "="), end)
        if flag in _WITH_USER and (pair := _USER.match(text, end)) and _runs(_WITH_USER[flag], text, match):
            yield from _unless_placeholder(pair)
        elif not (value := _VALUE.match(text, end if joined else end + 1)):
            continue
        elif match["named"]:
            word = value[str(value.lastgroup)]
            if word.startswith("pass:") and not is_placeholder(word[5:]):
                yield value.start(str(value.lastgroup)) + 5, value.end()
            elif flag.endswith(("storepass", "keypass")) or looks_chosen(word):
                yield from _unless_placeholder(value)
        elif _takes_password(flag, text, match, value[str(value.lastgroup)], joined):
            yield from _unless_placeholder(value)


def _takes_password(flag: str, text: str, match: re.Match[str], value: str, joined: bool) -> bool:
    if joined and flag in _JOINED and _runs(_JOINED[flag], text, match):
        return True
    if joined and flag != "-p" and not looks_chosen(value):
        return False  # a longer option that starts with the same letter
    if flag in _PROGRAMS and _runs(_PROGRAMS[flag], text, match):
        return not (value.isdigit() and len(value) < 6)  # a port
    # Whatever the program, a user's flag and a value like this one make it a login.
    return flag in ("-p", "-P") and looks_strong(value) and ":" not in value and _runs("-[uU]", text, match)


def _runs(programs: str, text: str, flag: re.Match[str]) -> bool:
    command = _COMMAND_END.split(text[max(0, flag.start() - 240) : flag.start() + 1])[-1]
    return re.search(rf"(?:(?<![\w.-])|(?<=\\n))(?:{programs})(?:\.exe)? ", command) is not None


def word_spans(text: str, lower: str, word: str) -> Iterator[tuple[int, int]]:
    pattern = re.compile(_AT_WORD[word])
    at = lower.find(word)
    while at >= 0:
        match = pattern.match(text, at)
        if match:
            yield from _unless_placeholder(match)
        at = lower.find(word, match.end() if match else at + 1)


def here_string_spans(text: str) -> Iterator[tuple[int, int]]:
    for match in re.finditer(rf"<<< ?{_ARGUMENT}", text):
        command = _COMMAND_END.split(text[max(0, match.start() - 240) : match.start()])[-1]
        if re.search(_READS_A_SECRET, command):
            yield from _unless_placeholder(match)


def _unless_placeholder(match: re.Match[str]) -> Iterator[tuple[int, int]]:
    group = str(match.lastgroup)
    value = match[group]
    if len(value) > 2 and not value.startswith("-") and not is_placeholder(value):
        yield match.span(group)
