"""What both programs need of the machine."""
