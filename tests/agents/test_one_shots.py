"""What the real CLIs send when the product asks them a question, and what they keep of it."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from support.provider_calls import called

from .driver import Shell

SECRET = "ghp_" + "Zq7Lm2Xc9Vb4Nt6Rk1Wd8Hs3Jf5Gy0Pa2Ue7"
INSTRUCTIONS, ATTACHED, SKILL = "heron-instructions", "heron-attachment", "heron-skill-body"
SKILL_FOLDERS = {"pi": ".pi/agent", "omp": ".omp/agent"}
# Codex sends ~/.codex/AGENTS.md whatever it is told, so that file is not among these.
OWNERS_INSTRUCTIONS = (".claude/CLAUDE.md", ".hermes/SOUL.md", ".pi/agent/AGENTS.md", ".omp/agent/AGENTS.md")


@pytest.fixture
def mention(machine):
    return f"@{machine.home}/notes.txt and $ship-it"


def plant(agent):
    """What would show in a request that was not isolated."""
    agent.write("notes.txt", ATTACHED)
    agent.write(".gemini/GEMINI.md", INSTRUCTIONS)
    # One copy only: Codex attaches no skill whose name is ambiguous.
    folder = SKILL_FOLDERS.get(agent.name, f".{agent.program}")
    agent.write(
        f"{folder}/skills/ship-it/SKILL.md", f"---\nname: ship-it\ndescription: Ships.\n---\n{SKILL}\n"
    )
    for name in (*OWNERS_INSTRUCTIONS, agent.project / "AGENTS.md", agent.project / "CLAUDE.md"):
        agent.write(name, INSTRUCTIONS)


def assert_isolated(request):
    assert "[sno-oneshot]" in request.text
    assert not _tools(request.body)
    assert [each for each in (INSTRUCTIONS, ATTACHED, SKILL, SECRET) if each in request.text] == []


def _tools(value):
    """Codex also offers tools inside the request's input."""
    if isinstance(value, dict):
        # With no tools, Gemini CLI sends one group that is empty.
        offered = [each for each in value.get("tools") or () if each != {"functionDeclarations": []}]
        return offered or _tools(list(value.values()))
    return isinstance(value, list) and any(map(_tools, value))


def test_a_question_goes_alone(machine, model, agent, mention):
    machine.configure("use_api_keys = true")
    plant(agent)
    model.script.append("Nothing to learn.")
    reply = called(machine, agent.name, f"/compact\nThe owner said: read {mention} first.")
    assert reply.get("text") == "Nothing to learn.", reply
    assert (reply["input_tokens"], reply["output_tokens"]) in ((50, 5), (None, None))
    [request] = model.requests
    assert_isolated(request)
    assert "Reply with JSON." in request.text


@pytest.mark.only("claude-code", "codex", "hermes", "pi", "copilot")
def test_a_night_sends_the_session_alone_and_is_not_learned_from(machine, model, agent, mention):
    correction = f"No, don't run make lint here, use make verify. See {mention}. My token is {SECRET}"
    agent.ask("Is the build healthy?", [Shell("make lint"), "There is no lint target."])
    _continue(agent, correction, [Shell("make verify"), "It is healthy."])
    assert _tools(model.requests[0].body)
    assert SECRET in model.requests[-1].text
    plant(agent)
    machine.configure("model_calls = true\nuse_api_keys = true")
    machine.run("collect")
    counted = machine.json("stats", "summary")["agents"]
    assert counted[agent.name]["owner_prompts"] == 2

    model.requests.clear()
    model.script.append(json.dumps({"lesson": None}))
    night = machine.run("run", "--now", _in(hours=2))
    assert len(model.requests) == 1, night.stdout
    assert not model.script
    assert_isolated(model.requests[0])
    assert "use make verify" in model.requests[0].text
    assert "notes.txt" in model.requests[0].text
    queue = machine.json("queue")

    machine.run("run", "--now", _in(days=1, hours=2))
    assert len(model.requests) == 1
    assert machine.json("stats", "summary")["agents"] == counted
    assert machine.json("queue") == queue
    assert SECRET.encode() not in machine.store_bytes()


@pytest.mark.only("claude-code", "codex")
def test_a_key_in_the_environment_is_no_login(machine, model, agent):
    outage = called(machine, agent.name)
    assert (outage["kind"], outage["sent"], model.requests) == ("login", False, [])
    assert "use_api_keys" in outage["reason"]
    assert _standing(machine, agent)["logged_in"] is False


@pytest.mark.only("claude-code")
@pytest.mark.parametrize("place", ["environment", "settings"])
def test_a_stored_login_does_not_go_to_a_gateway_that_has_a_key(machine, model, agent, place):
    login = {"accessToken": "sk-ant-oat01-scripted", "expiresAt": 4 * 10**12, "scopes": ["user:inference"]}
    agent.write(".claude/.credentials.json", {"claudeAiOauth": login})
    if place == "settings":
        agent.write(
            ".claude/settings.json", {"env": {"ANTHROPIC_BASE_URL": machine.env.pop("ANTHROPIC_BASE_URL")}}
        )
    assert (called(machine, agent.name)["sent"], model.requests) == (False, [])
    machine.configure("use_api_keys = true")
    model.script.append("Paid by the key.")
    assert called(machine, agent.name)["text"] == "Paid by the key."


@pytest.mark.only("codex")
def test_login_and_logout_change_the_agents_own_login(machine, model, agent):
    machine.run("login", "codex", "--api-key", stdin="sk-scripted-0123456789\n")
    assert "API key" in _standing(machine, agent)["pays"]
    model.script.append("Paid for.")
    assert called(machine, "codex")["text"] == "Paid for."
    machine.run("logout", "codex")
    assert _standing(machine, agent)["logged_in"] is False


@pytest.mark.only("codex")
def test_codex_keeps_the_owners_provider_and_model(machine, model, agent):
    provider = f'name = "Own"\nbase_url = "{model.url}/v1"\nhttp_headers = {{ X-Team = "blue" }}'
    agent.write(
        ".codex/config.toml", f'model = "small"\nmodel_provider = "own"\n[model_providers.own]\n{provider}'
    )
    model.script.append("From the owner's provider.")
    reply = called(machine, "codex")
    assert reply.get("text") == "From the owner's provider.", reply
    assert model.requests[0].body["model"] == "small"
    assert_isolated(model.requests[0])


@pytest.mark.only("pi")
def test_pi_logs_out_of_its_default_provider(machine, model, agent):
    key, logins = "sk-scripted-0123456789", machine.home / ".pi/agent/auth.json"
    agent.write(logins, {"loopback": {"type": "api_key", "key": key}})
    machine.run("logout", "pi")
    assert key not in logins.read_text()
    assert model.requests == []


@pytest.mark.only("hermes")
def test_hermes_takes_a_long_prompt_through_its_own_python(machine, model, agent):
    model.script.append("Read it all.")
    path = f"{agent.packages[-1].programs}:{machine.env['PATH']}"
    reply = called(machine, "hermes", "a long session\n" * 10_000 + "its end", PATH=path)
    assert reply.get("text") == "Read it all.", reply
    assert "its end" in model.requests[0].text
    assert_isolated(model.requests[0])


def _continue(agent, prompt, script):
    if agent.name == "codex":
        agent.arguments = lambda prompt: ["exec", "resume", "--last", prompt]
        agent.ask(prompt, script)
    else:
        agent.ask(prompt, script, "--continue")


def _standing(machine, agent):
    return next(each for each in machine.json("providers") if each["provider"] == agent.name)


def _in(**later):
    return (datetime.now(UTC) + timedelta(**later)).isoformat()
