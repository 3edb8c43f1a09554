"""Uploads to Sno's cloud, and its replies."""
