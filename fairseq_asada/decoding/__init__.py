"""Search, and the titler behind load()."""
