"""The queue's states and transitions."""
