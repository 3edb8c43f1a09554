"""What a hook says to an agent, and in which form."""
