"""OpenClaw: `openclaw agent exec` with settings that include the owner's and deny every tool.

It saves no session and takes no session key, so the prompt's first words are its only mark.
"""

import json
import math
import re

from ._output import error_text, failure, last_object, reply, tokens, value_at
from ._routes import MODEL_ADDRESSES
from ._shapes import Account, Call, Cli, Command, Exit, Outage, Reply


def _build(call: Call) -> Command | Outage:
    if "--message-file" not in call.probes["help"].stdout or "--config" not in call.probes["help"].stdout:
        return Outage("missing", "this version has no `agent exec` to isolate a call; update it", sent=False)
    defaults = {"skills": [], "contextInjection": "never", "systemAgent": {"agentId": "main"}}
    overlay = {
        **({"$include": call.config_path} if call.config else {}),
        "tools": {"deny": ["*"]},
        "agents": {"defaults": defaults},
        "plugins": {"entries": {"rem-reflect": {"enabled": False}}},
    }
    arguments = (
        *("agent", "exec", "--config", f"{call.folder}/sno-oneshot.json", "--message-file", "-"),
        *("--cwd", call.empty_folder, "--timeout", str(math.ceil(call.seconds)), "--json"),
        *(("--model", call.model) if call.model else ()),
    )
    roots = {"OPENCLAW_INCLUDE_ROOTS": re.sub(r"[/\\][^/\\]*$", "", call.config_path)}
    return Command(arguments, call.prompt, roots, {"sno-oneshot.json": json.dumps(overlay)})


def _read(ended: Exit) -> Reply | Outage:
    result = last_object(ended.stdout, "ok")
    if ended.code or not result.get("ok"):
        message = str(value_at(result, "error", "message") or error_text(ended))
        return Outage("timeout", message) if result.get("status") == "timeout" else failure(message)
    usage = result.get("usage")
    input_tokens = tokens(usage, "input", "cacheRead", "cacheWrite")
    return reply(result.get("final"), input_tokens, tokens(usage, "output"))


CLI = Cli(
    program="openclaw",
    build=_build,
    read=_read,
    account=lambda call: Account(None, "the provider in its openclaw.json"),
    probes={"help": ("agent", "exec", "--help")},
    signs="@$",
    takes_system_prompt=False,
    longest=280,
    login=("models", "auth", "login"),
    addresses=MODEL_ADDRESSES,
    by_hand="Use `openclaw models auth`, which asks which provider you mean.",
)
