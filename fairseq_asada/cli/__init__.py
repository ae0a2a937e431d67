"""The fairseq-asada command. Heavy imports wait until a subcommand runs."""
