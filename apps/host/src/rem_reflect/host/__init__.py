"""What both programs need of the machine. Import its modules one by one, so that hooks load little."""
