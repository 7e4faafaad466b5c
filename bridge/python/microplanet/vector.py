"""The native Gymnasium vector env: one server, and one round trip a step."""

from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium as gym
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space

from microplanet._batch import Batch, one_for_each
from microplanet._options import seed_field, seed_text, seed_value
from microplanet._remote import Remote, batch_actions, open_batch
from microplanet._render import BATCH_MODES, Renderer
from microplanet._rows import Array, Info, Rows
from microplanet._spec import Spec
from microplanet.env import Env
from microplanet.errors import InputError

AUTORESET = {
    AutoresetMode.NEXT_STEP: "next-step",
    AutoresetMode.SAME_STEP: "same-step",
    AutoresetMode.DISABLED: "disabled",
}


def _autoreset_mode(given: AutoresetMode | str) -> AutoresetMode:
    for mode, name in AUTORESET.items():
        if given in (mode, mode.value, name):
            return mode
    raise InputError(f"autoreset_mode is an AutoresetMode or one of {list(AUTORESET.values())}, not {given!r}.")


class VectorEnv(Batch, gym.vector.VectorEnv[Any, Any, Array]):
    """Gives what `SyncVectorEnv` gives over as many single envs.

    Of a list of n tasks, env i plays number i mod n. `threads=0` steps on the server's main thread.
    """

    metadata: dict[str, Any] = {**Env.metadata, "render_modes": BATCH_MODES, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012
    spec: Any = Spec()

    def __init__(
        self,
        task: str | Sequence[str],
        num_envs: int = 1,
        threads: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        render_options: dict[str, Any] | None = None,
        max_episode_steps: int | None = None,
        **options: Any,
    ) -> None:
        self._renderer = Renderer(render_mode, render_options, BATCH_MODES)
        self.render_mode = render_mode
        self.autoreset_mode = _autoreset_mode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        options = {**options, "max_episode_steps": max_episode_steps}
        self._remote: Remote = open_batch(task, options, num_envs, threads, AUTORESET[self.autoreset_mode])
        self.num_envs = self._remote.count
        self.single_observation_space = self._remote.observation_space()
        self.single_action_space = self._remote.action_space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._all = np.ones(self.num_envs, bool)

    @property
    def server_pid(self) -> int:
        return self._remote.connection.server_pid

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, Info]:
        """Env i gets `seed + i`, or its entry of a list.

        `options` are for the new episodes of all, unless `options["per_env"]` has a dict or None for each env.
        `options["reset_mask"]` limits the reset to some envs.
        """
        if not isinstance(options, Mapping | None):
            raise InputError("options is a dict; give a list for each env as options={'per_env': [...]}.")
        common = dict(options or {})
        chosen = self._choose(common.pop("reset_mask", None), "reset_mask")
        options_field = self._options_field(common.pop("per_env", None), common, chosen)
        fields: dict[str, Any]
        if (isinstance(seed, Sequence) and not isinstance(seed, str)) or (
            isinstance(seed, np.ndarray) and seed.ndim > 0
        ):
            if len(seed) != self.num_envs:
                raise InputError(f"Expected {self.num_envs} seeds, one for each env, not {len(seed)}.")
            fields = {"seeds": [None if seed[i] is None else seed_text(seed[i]) for i in range(len(seed)) if chosen[i]]}
        else:
            fields = seed_field("seed", seed)
            super().reset(seed=None if seed is None else seed_value(seed))
        return self._begun(self._remote.begin("reset", {**fields, **options_field}, chosen=chosen), chosen)

    def step(self, actions: Any) -> tuple[Any, Array, Array, Array, Info]:
        self._remote.send_step(batch_actions(actions, self.num_envs))
        rows, final = self._remote.receive_step()
        info = rows.infos(self._all)
        if final is not None:
            ended = rows.terminated | rows.truncated
            observations = np.full(self.num_envs, None, object)
            for row, env in enumerate(np.flatnonzero(ended)):
                observations[env] = final.each[row].observation()
            final_info = self._spread(final, ended).infos(ended)
            info.update(final_obs=observations, _final_obs=ended, final_info=final_info, _final_info=ended.copy())
        return rows.observations(), rows.reward.copy(), rows.terminated.copy(), rows.truncated.copy(), info

    def restore(
        self, snapshots: Sequence[bytes], *, reseed: int | None = None, mask: Array | None = None
    ) -> tuple[Any, Info]:
        """Takes a snapshot for each env, or for each that `mask` marks. Env i is reseeded with `reseed + i`."""
        chosen = self._choose(mask, "mask")
        if len(snapshots) != chosen.sum():
            raise InputError(f"Expected a list of {chosen.sum()} snapshots, one for each env, not {len(snapshots)}.")
        return self._begun(self._remote.restore(snapshots, reseed, chosen), chosen)

    def render(self) -> tuple[Any, ...] | None:
        drawn = self._renderer.draw(self._remote)
        return None if self.render_mode is None else tuple(drawn)

    def close_extras(self, **kwargs: Any) -> None:
        # Some releases of Gymnasium also close an env whose constructor has failed.
        if hasattr(self, "_remote"):
            self._remote.close()

    def _choose(self, mask: object, name: str) -> Array:
        if mask is None:
            return self._all
        chosen = np.asarray(mask)
        if chosen.dtype != bool or chosen.shape != (self.num_envs,) or not chosen.any():
            raise InputError(f"{name} is a boolean array of length {self.num_envs} with at least one true value.")
        return chosen

    def _options_field(self, per_env: object, common: dict[str, Any], chosen: Array) -> dict[str, Any]:
        speller = self._remote.speller
        field = speller.reset_field(common)
        if per_env is None:
            return field
        if field:
            raise InputError("Give options for all envs or under 'per_env', not both.")
        entries = one_for_each(per_env, self.num_envs, "per_env")
        return {"options": [speller.to_wire(entries[env]) for env in np.flatnonzero(chosen)]}

    def _spread(self, rows: Rows, chosen: Array) -> Rows:
        return Rows(rows.layout, self.num_envs).put(chosen, rows)

    def _begun(self, rows: Rows, chosen: Array) -> tuple[Any, Info]:
        return self._remote.rows.observations(), self._spread(rows, chosen).infos(chosen)
