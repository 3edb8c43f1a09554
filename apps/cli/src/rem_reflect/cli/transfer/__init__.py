"""Export and import, including the store of Sno's rem-reflect."""
