"""Microplanet for Gymnasium. Importing it registers every task as `microplanet/<task>`."""

from microplanet._tasks import list_tasks
from microplanet.env import Env
from microplanet.errors import (
    InputError,
    LimitError,
    MicroplanetError,
    ProtocolError,
    ServerDiedError,
    ServerError,
    ServerTimeoutError,
    UnknownOptionError,
    WriteError,
)
from microplanet.parallel_vector import ParallelVectorEnv
from microplanet.planet import Planet, Planets
from microplanet.registration import register_built_in_tasks, register_tasks
from microplanet.saved import Saved
from microplanet.vector import VectorEnv

__all__ = [
    "Env",
    "InputError",
    "LimitError",
    "MicroplanetError",
    "ParallelVectorEnv",
    "Planet",
    "Planets",
    "ProtocolError",
    "Saved",
    "ServerDiedError",
    "ServerError",
    "ServerTimeoutError",
    "UnknownOptionError",
    "VectorEnv",
    "WriteError",
    "list_tasks",
    "register_tasks",
]

register_built_in_tasks()
