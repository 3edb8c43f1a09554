"""Finds the agent's closing words in each turn, the same way for every agent.

Any prose may turn out to be the last, so each is told under its turn's key, and the latest wins. Prose that
follows prose, with no call between, starts a turn too: a notice or a button set the agent going again.
"""

from msgspec.structs import replace

from ._events import ChatMessage, Event, Prompt, Reply, Told, ToolCall
from ._formats import Reading, Turn


def with_closing_words(reading: Reading, turn: Turn, whole: bool) -> Reading:
    """The reading with a Told for each Reply to the owner. The Reply itself stays only if `whole`.

    `turn` is where the previous reading stopped.
    """
    events: list[Event] = []
    for event in reading.events:
        if type(event) is Reply:
            if event.session == turn.session:
                turn = replace(turn, number=turn.number + 1 if turn.replied else turn.number, replied=True)
                where = (event.session, f"{turn.key}:reply:{turn.number}", event.line, event.at)
                events.append(Told(*where, event.text, "reply", turn.chat_message))
            if not whole:
                continue
        elif type(event) is ToolCall:
            if turn.replied and event.session == turn.session:
                turn = replace(turn, replied=False)
        elif type(event) is Prompt:
            turn = Turn(event.session, event.key)
        elif type(event) is ChatMessage:
            turn = Turn(event.session, event.key, chat_message=event.key)
        elif type(event) is Told:
            event = replace(event, chat_message=turn.chat_message)
            turn = Turn(event.session, f"{event.key}:{event.kind}", chat_message=turn.chat_message)
        events.append(event)
    return Reading(events, replace(reading.state, turn=turn))
