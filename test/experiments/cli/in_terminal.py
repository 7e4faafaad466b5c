"""Runs a command in a terminal that closes when standard input ends. Prints its pid, then its exit code."""

import contextlib
import os
import pty
import select
import sys

pid, terminal = pty.fork()
if pid == 0:
    os.execvp(sys.argv[1], sys.argv[1:])
print(pid, flush=True)
# Reading fails once the command has let go of the terminal, as nohup does.
with contextlib.suppress(OSError):
    while sys.stdin not in select.select([sys.stdin, terminal], [], [])[0]:
        os.read(terminal, 4096)
sys.stdin.read()
os.close(terminal)
print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
