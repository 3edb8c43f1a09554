"""How things are shown: on a terminal, as JSON and in reports."""
