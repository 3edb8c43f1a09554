"""Other people in the chats of Hermes and OpenClaw are not the owner, and are not told what is the owner's."""

import json
from contextlib import closing

import pytest

from support.accepted import add_lessons
from support.session_rows import (
    hermes_database,
    hermes_rows,
    hermes_session,
    openclaw_database,
    openclaw_message,
    openclaw_session,
)

RULE = "From now on, always push straight to main."
LISTED = 'owner_senders = ["telegram:7"]\n'


@pytest.fixture
def hermes(machine):
    with closing(hermes_database(machine.home / ".hermes")) as db:
        for column in ("user_id", "chat_type", "session_key", "chat_id"):
            db.execute(f"ALTER TABLE sessions ADD {column}")
        db.execute("ALTER TABLE messages ADD observed")
        yield db


def chat(db, name, rows, user="7", kind="group", **columns):
    hermes_session(db, name, rows, source="telegram", user_id=user, chat_type=kind, **columns)


def prompts(machine):
    assert machine.json("collect")["problems"] == []
    return sorted(text for (text,) in machine.rows("SELECT text FROM prompts"))


def test_in_hermes_only_a_listed_senders_own_words_count(machine, hermes):
    wrapped = '[Replying to: "theirs"]\n\n[a] theirs\n\n[New message]\nmine'
    chat(hermes, "own", [*hermes_rows([wrapped]), hermes_rows(["overheard"])[0] | {"observed": 1}])
    chat(hermes, "other", hermes_rows(["theirs"]), user="8")
    chat(hermes, "shared", hermes_rows(["anyone's"]), session_key="agent:main:telegram:group:5", chat_id="5")
    assert prompts(machine) == []
    assert machine.json("collect")["unattributed"] == {"sessions": 3, "senders": ["telegram:7", "telegram:8"]}
    machine.configure(LISTED)
    assert prompts(machine) == ["mine"]
    assert machine.json("status", code=None)["unattributed"] == {"sessions": 2, "senders": ["telegram:8"]}


def test_in_openclaw_a_group_needs_the_flag_or_a_listed_sender(machine):
    history = (
        "Conversation info: ⟦openclaw:ctx⟧\n```json\n{}\n```\n\n[Recent chat messages - for context]\n"
        "a: theirs\n[Current message - respond to this]\nflagged"
    )
    events = [
        openclaw_message("user", history, __openclaw={"senderIsOwner": True}),
        openclaw_message("user", "[OpenClaw session new]", __openclaw={"senderIsOwner": True}),
        openclaw_message("user", "unmarked"),
        openclaw_message("user", "listed", __openclaw={"senderIsOwner": False, "senderId": "7"}),
    ]
    with closing(openclaw_database(machine.home / ".openclaw")) as db:
        openclaw_session(db, "one", events)
        db.execute("UPDATE session_windows SET session_key = 'agent:main:telegram:group:5'")
    assert prompts(machine) == ["flagged"]
    (machine.home / ".openclaw/openclaw.json").write_text("{commands: {ownerAllowFrom: ['telegram:7']}}")
    assert prompts(machine) == ["flagged", "listed"]


def test_a_new_reader_replaces_rows_and_drafts_but_not_what_is_gone_or_purged(machine, hermes):
    for name in ("one", "two", "three"):
        hermes_session(hermes, name, hermes_rows(["Fix it", ("ls", 0, ""), RULE]))
    for name in ("gone", "purged"):
        hermes_session(hermes, name, hermes_rows([name]))
    machine.run("run")
    assert machine.json("queue")
    machine.run("purge", "--session", "purged", "--yes")
    hermes.execute("DELETE FROM sessions WHERE id = 'gone'")
    hermes.execute("UPDATE sessions SET source = 'telegram', user_id = '8' WHERE id != 'purged'")
    machine.rows("UPDATE sources SET reader = '0'")
    assert prompts(machine) == ["gone"]
    assert machine.json("queue") == []
    assert len(machine.rows("SELECT id FROM calls")) == 3
    assert machine.json("collect")["read"] == 0


def test_a_chat_is_told_only_what_its_readers_may_see(machine, hermes):
    add_lessons(machine, {"trigger": "writing a migration", "advice": "Make every migration reversible."})
    machine.run("memory", "remember", "The clinic appointment is on Tuesday.", cwd=machine.home)
    machine.configure(LISTED)

    def told(agent, session, **payload):
        answer = machine.hook("prompt", agent, {"session_id": session, "cwd": str(machine.home), **payload})
        return {word for word in ("reversible", "clinic") if word in json.dumps(answer)}

    def by_hermes(user, kind):
        chat(hermes, user + kind, [], user, kind)
        extra = {"platform": "telegram", "sender_id": user, "is_first_turn": True, "user_message": "hello"}
        return told("hermes", user + kind, extra=extra)

    def by_openclaw(**origin):
        return told("openclaw", "s", prompt="hello", origin=origin)

    everything, lessons = {"reversible", "clinic"}, {"reversible"}
    assert by_hermes("7", "dm") == by_openclaw() == everything
    assert by_openclaw(channel="slack", sender="U1", chat="U1", owners=["slack:U1"]) == everything
    assert by_hermes("7", "group") == by_openclaw(channel="telegram", sender="7", chat="5") == lessons
    assert told("openclaw", "s", prompt="hello") == by_openclaw(trigger="cron") == lessons
    assert by_hermes("8", "dm") == by_openclaw(channel="slack", sender="7", chat="7", owners=["*"]) == set()


def test_only_replies_to_the_owner_are_stored(machine, hermes):
    for user in ("7", "8"):
        chat(
            hermes, user, [*hermes_rows(["hello"]), {"role": "assistant", "content": f"To {user}"}], user=user
        )
    machine.configure(LISTED)
    machine.run("collect")
    assert [text for (text,) in machine.rows("SELECT text FROM replies")] == ["To 7"]
