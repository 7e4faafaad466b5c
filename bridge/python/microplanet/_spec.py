"""Keeps Gymnasium's `env.spec` true, and fit to be stored as JSON."""

import contextlib
import dataclasses
from typing import Any

from gymnasium.envs.registration import EnvSpec

from microplanet._plain import plain
from microplanet.errors import InputError


class Spec:
    """A descriptor. Gymnasium assigns a spec after it has made the env, with the arguments as they were given."""

    def __get__(self, env: object, owner: type | None = None) -> EnvSpec | None:
        return None if env is None else vars(env).get("spec")

    def __set__(self, env: Any, spec: EnvSpec | None) -> None:
        if spec is not None:
            kwargs = dict(spec.kwargs)
            for name, value in kwargs.items():
                # A user's subclass may take arguments that JSON cannot hold.
                with contextlib.suppress(InputError):
                    kwargs[name] = plain(value, name)
            spec = dataclasses.replace(spec, kwargs=kwargs, max_episode_steps=env._remote.max_steps)
        vars(env)["spec"] = spec
