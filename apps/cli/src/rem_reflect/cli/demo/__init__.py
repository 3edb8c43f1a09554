"""The made-up history behind `rem-reflect demo`."""
