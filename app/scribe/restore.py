"""`python -m scribe.restore FILE` is `scribe restore FILE`."""

import sys

from scribe.cli import main

if __name__ == "__main__":
    sys.argv.insert(1, "restore")
    main()
