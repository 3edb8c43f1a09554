"""Lessons from tool calls: wrong invocations, wrong guesses and blocked calls. Drafting starts in `_signals`."""
