"""Reading transcripts into the store, and looking at what is there."""
