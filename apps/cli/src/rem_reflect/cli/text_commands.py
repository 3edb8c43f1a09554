"""Commands whose last argument is any number of words, none of which may be lost as an option."""

from typing import Any

from typer.core import TyperCommand

from .free_text import joined, options_and_words


class TextCommand(TyperCommand):
    names = 0
    """How many words come before the text."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        flags: list[str] = []
        with_value: list[str] = []
        parameters: list[Any] = self.get_params(ctx)
        for each in parameters:
            if each.param_type_name == "option":
                (flags if each.is_flag else with_value).extend([*each.opts, *each.secondary_opts])
        options, words = options_and_words(args, flags, with_value, self.names)
        if any(each.partition("=")[0] == "--name" for each in options):
            # The name was given as an option, so the text starts with the first word.
            options, words = options_and_words(args, flags, with_value)
        may_be_misspelt = "--" not in args and any(each.startswith("--") for each in words[:1] + words[-1:])
        if may_be_misspelt and not ctx.ignore_unknown_options:
            return super().parse_args(ctx, args)
        return super().parse_args(ctx, joined(options, words))


class NameAndTextCommand(TextCommand):
    names = 1
