"""The rem-reflect program."""
