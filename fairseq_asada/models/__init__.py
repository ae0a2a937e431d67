"""The networks as fairseq models."""
