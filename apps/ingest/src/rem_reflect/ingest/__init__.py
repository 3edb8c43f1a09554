"""Carries new transcript records from the machine into the store."""
