"""Masks secrets in text and in decoded JSON values."""
