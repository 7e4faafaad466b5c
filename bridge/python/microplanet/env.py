"""The Gymnasium env."""

import sys
from typing import Any

import gymnasium as gym
import numpy as np
from numpy.typing import NDArray

from microplanet._options import integer, seed_value
from microplanet._remote import Remote, pack
from microplanet._render import FPS, MODES, Renderer
from microplanet._rows import Info
from microplanet._spec import Spec
from microplanet._wording import several_bodies
from microplanet.errors import InputError
from microplanet.saved import Saved
from microplanet.world import World


class Env(World, gym.Env[Any, Any]):
    """One body in one world. `options` are the task's, in snake_case, and the settings of the server."""

    metadata: dict[str, Any] = {"render_modes": MODES, "render_fps": FPS}  # noqa: RUF012
    spec: Any = Spec()

    def __init__(
        self, task: str, render_mode: str | None = None, render_options: dict[str, Any] | None = None, **options: Any
    ) -> None:
        self._renderer = Renderer(render_mode, render_options, MODES)
        self.render_mode = render_mode
        self._remote = Remote(task, options)
        if self._remote.count > 1:
            self.close()
            raise InputError(several_bodies(task, self._remote.count))
        self.observation_space = self._remote.observation_space()
        self.action_space = self._remote.action_space()

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, Info]:
        """`options` hold for this episode, over the constructor's, and for later resets with no seed and no options."""
        (row,) = self._reset(seed, options).each
        super().reset(seed=None if seed is None else seed_value(seed))
        self._renderer.show(self._remote)
        return row.observation(), row.info()

    def step(self, action: Any) -> tuple[Any, float, bool, bool, Info]:
        self._remote.step(pack([integer(action, "An action")]))
        rows = self._remote.rows
        self._renderer.show(self._remote)
        (row,) = rows.each
        return row.observation(), rows.reward.item(), rows.terminated.item(), rows.truncated.item(), row.info()

    def restore(self, state: bytes | Saved, *, reseed: int | None = None) -> tuple[Any, Info]:
        """Goes back to a snapshot or a saved state. With `reseed` the present is the same and the future another."""
        (row,) = self._restore(state, reseed).each
        return row.observation(), row.info()

    def observe(self) -> tuple[Any, Info]:
        """The observation as it is now, with any edits to the planet. No time passes."""
        (row,) = self._remote.begin("observe", {}).each
        return row.observation(), row.info()

    def expert_action(self) -> int:
        """What the task's scripted solver would do now, whatever has been done so far. Asking changes nothing."""
        return self._remote.expert_actions(None)[0]

    def action_masks(self) -> NDArray[np.bool_]:
        """True for each action that can have an effect. It came with the last result, so it costs no request."""
        mask: NDArray[np.bool_] = self._remote.action_masks()[0]
        return mask


class RegisteredEnv(Env):
    """The env as `gym.make` builds it.

    `gym.make` keeps `max_episode_steps` to itself, for a `TimeLimit` that can only cut an episode short. The task
    would still end at its own limit, and show the time left to that one. Gymnasium has no way to ask, so the number is
    read from the frame of `gym.make`.
    """

    def __init__(self, task: str, **options: Any) -> None:
        caller = sys._getframe(1)
        if caller.f_globals["__name__"] == "gymnasium.envs.registration":
            limit = caller.f_locals["max_episode_steps"] or caller.f_locals["env_spec"].max_episode_steps
            options.setdefault("max_episode_steps", limit)
        super().__init__(task, **options)
