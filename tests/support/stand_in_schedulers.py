"""Stand-ins for the schedulers, since the real ones act on the real user whatever HOME says.

Each logs its arguments to `calls` and keeps its state beside itself. A file `<name>.down` makes it fail.
"""

_PREAMBLE = """#!/bin/sh
PATH=/usr/bin:/bin
here=$(dirname "$0") name=$(basename "$0")
echo "$name $*" >> "$here/calls"
if [ -e "$here/$name.down" ]; then echo "$name: not available to this user" >&2; exit 1; fi
"""

_SCRIPTS = {
    "systemctl": """
shift
verb=$1
for word; do case $word in *.timer) unit=$word;; esac; done
case $verb in
show)
    if [ -e "$here/$unit.active" ]; then echo ActiveState=active; else echo ActiveState=inactive; fi
    if [ -e "$here/$unit.enabled" ]; then echo UnitFileState=enabled; else echo UnitFileState=disabled; fi;;
enable) touch "$here/$unit.enabled";;
restart) touch "$here/$unit.active";;
disable) rm -f "$here/$unit.enabled" "$here/$unit.active";;
daemon-reload|clean) ;;
*) exit 2;;
esac
""",
    "crontab": """
if [ "$1" != -l ]; then cat > "$here/table"
elif [ -e "$here/table" ]; then cat "$here/table"
else echo "no crontab for owner" >&2; exit 1
fi
""",
    "launchctl": """
case $1 in
print) case $2 in gui/*/*) [ -e "$here/$(basename "$2").loaded" ];; esac;;
bootstrap) mark="$here/$(basename "$3" .plist).loaded"; [ ! -e "$mark" ] && touch "$mark";;
bootout) rm "$here/$(basename "$2").loaded";;
enable) ;;
*) exit 2;;
esac
""",
}


def install(folder):
    folder.mkdir(exist_ok=True)
    for name, script in _SCRIPTS.items():
        if not (folder / name).exists():
            (folder / name).write_text(_PREAMBLE + script)
            (folder / name).chmod(0o755)
    return folder
