"""An env creator for RLlib. Each env runner starts a server of its own, on whichever node it runs."""

from collections.abc import Mapping, Sequence
from typing import Any

from microplanet._rows import Info
from microplanet.env import Env
from microplanet.vector import VectorEnv

__all__ = ["env_creator"]


class _RunnerEnvs(VectorEnv):
    """RLlib seeds its runners s + 1, s + 2 and so on, so with `seed + i` they would play each other's episodes."""

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, Info]:
        return super().reset(seed=seed << 32 if isinstance(seed, int) else seed, options=options)


def env_creator(config: Mapping[str, Any]) -> Env | VectorEnv:
    """For `ray.tune.register_env`. `env_config` holds `task` and its options; the observation defaults to `flat`."""
    options = {"observation": "flat", **config}
    if "num_envs" in config:
        # A runner is booked one CPU, and waits while its envs step.
        return _RunnerEnvs(**{"threads": 0, **options})
    return Env(**{"stream": getattr(config, "worker_index", 0), **options})
