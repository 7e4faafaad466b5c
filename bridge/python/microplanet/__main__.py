"""`python -m microplanet` runs `serve`, `replay`, `mcp` and `transcripts` from the wheel alone."""

import os
import sys

from microplanet._process import server_command
from microplanet.errors import ServerError

try:
    command = server_command()
except ServerError as error:
    sys.exit(str(error))
os.execv(command[0], [*command, *sys.argv[1:]])
