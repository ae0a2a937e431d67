"""Users' files in and out. Imports neither torch nor fairseq."""
