"""Finding lessons: drafts made without a model, and the nightly writer."""
