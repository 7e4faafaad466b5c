"""`python -m microplanet serve` and `python -m microplanet replay` work from the wheel alone."""

import os
import sys

from microplanet._process import server_command
from microplanet.errors import ServerError

try:
    command = server_command()
except ServerError as error:
    sys.exit(str(error))
os.execv(command[0], [*command, *sys.argv[1:]])
