"""`python -m netgame`, for where the `netgame` command is not on the PATH."""

import sys

from netgame.cli.main import main

sys.exit(main())
