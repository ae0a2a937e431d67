"""`python -m fairseq_asada` is the fairseq-asada command."""

import sys

from fairseq_asada.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
