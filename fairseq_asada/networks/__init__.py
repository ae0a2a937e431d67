"""The title networks, in plain torch, so that titling need not import fairseq."""
