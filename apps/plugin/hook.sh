#!/bin/sh
# The plugin's hook: `hook.sh REVISION AGENT EVENT [TOOL]`. It calls rem-reflect-hook, unless `setup`'s hook does.
# It always exits 0, since an agent blocks the owner's prompt on exit 2.
agent=$2 event=$3 tool=$4
store=${REM_REFLECT_STORE:-$HOME/.sno/experience}
case $store in "~/"*) store=$HOME/${store#"~/"} ;; esac
case $agent in
  claude-code) folder=${CLAUDE_CONFIG_DIR:-$HOME/.claude} settings=settings.json ;;
  codex) folder=${CODEX_HOME:-$HOME/.codex} settings=hooks.json ;;
  *) exit 0 ;;
esac

# The program dates the file `no-checks` when it finds none. A later write to the database outdates it.
has_no_checks() {
  [ -f "$store/reflect.db" ] || return 0
  [ "$store/no-checks" -nt "$store/reflect.db" ] || return 1
  [ ! -s "$store/reflect.db-wal" ] || [ "$store/no-checks" -nt "$store/reflect.db-wal" ]
}

call="rem-reflect-hook[^ ]* $event "

setup_hooks_event() {
  entry=$(grep -Es "$call" "$folder/$settings") || return 1
  launcher=.sno/experience/bin/rem-reflect-hook
  case $entry in
    # Settings that came from another machine name a launcher that may not be here.
    *"~/$launcher $event "*) [ -x "$HOME/$launcher" ] ;;
  esac
}

# Whether the matcher of the group that holds setup's hook takes the tool. With no matcher, it takes all.
setup_hooks_tool() {
  [ -n "$tool" ] || return 0
  text='[^{}]*'
  others="([{]$text[}]$text)*"
  matcher=$(tr -d '\r\n' <"$folder/$settings" |
    grep -Eo "[{]$text$others[{]$text$call$text[}]$text$others[}]" |
    sed -n 's/.*"matcher"[[:space:]]*:[[:space:]]*"\([^"]*\)".*/\1/p')
  case $matcher in "" | "*") return 0 ;; esac
  echo "$tool" | grep -Eqx -e "$matcher"
}

say_once_how_to_install() {
  data=${CLAUDE_PLUGIN_DATA:-$folder/plugins/data/rem-reflect}
  mkdir -p "$data" && mkdir "$data/told-how-to-install" || return
  printf '{"systemMessage": "%s %s %s"}\n' \
    'The rem-reflect plugin does nothing until its program is installed.' \
    'Run `uv tool install PATH` or `uv tool install git+URL`,' \
    'with the folder or address of the repository that the plugin came from.'
}

[ -z "$REM_REFLECT_ONESHOT" ] || exit 0
case $event:$tool in before-tool:* | after-tool:* | tool-failed:apply_patch) has_no_checks && exit 0 ;; esac
setup_hooks_event && setup_hooks_tool && exit 0
# An agent that was started from the desktop may not have ~/.local/bin on its PATH.
for program in "$(command -v rem-reflect-hook)" "$HOME/.local/bin/rem-reflect-hook" "$store/bin/rem-reflect-hook"; do
  if [ -x "$program" ]; then
    "$program" "$event" --agent "$agent" --from plugin
    exit 0
  fi
done
[ "$event" != session-start ] || say_once_how_to_install 2>/dev/null
exit 0
