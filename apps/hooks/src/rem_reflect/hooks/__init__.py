"""The rem-reflect-hook program."""
