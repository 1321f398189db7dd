"""`python -m host` is the `hydrospanner` command."""

import sys

from host.cli import main

sys.exit(main())
