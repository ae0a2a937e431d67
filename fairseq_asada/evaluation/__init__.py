"""ROUGE, intervals and the report. Imports neither torch nor fairseq."""
