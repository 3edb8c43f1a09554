"""Files, settings and programs on this machine, for both the CLI and the hooks.

Import its modules one by one, so that hooks load little.
"""
