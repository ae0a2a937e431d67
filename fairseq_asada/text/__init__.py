"""Words, sentences and rule-made titles. Imports neither torch nor fairseq."""
