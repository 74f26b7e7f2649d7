"""`python -m netgame`, for where the `netgame` command is not on the PATH."""

import os  # Python has loaded these two already, so no file can stand in for them.
import sys

# `-m` puts the current folder first, where someone's protocol.py or random.py would be imported.
_HOME = os.path.dirname(os.path.dirname(__file__))  # noqa: PTH120
if not sys.flags.safe_path and sys.path[0] != _HOME:
    del sys.path[0]

from netgame.cli.main import main  # noqa: E402

sys.exit(main())
