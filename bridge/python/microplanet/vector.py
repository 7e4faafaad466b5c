"""The native Gymnasium vector env: one server, and one round trip a step."""

from collections.abc import Iterable, Mapping, Sequence, Sized
from typing import Any

import gymnasium as gym
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike

from microplanet._batch import Batch, one_for_each
from microplanet._options import seed_field, seed_text, seed_value
from microplanet._remote import Members, Remote, Stepped, batch_actions, open_batch
from microplanet._render import BATCH_MODES, Renderer
from microplanet._rows import Array, Index, Info, Rows, index_of, take
from microplanet._spec import Spec
from microplanet.env import Env
from microplanet.errors import InputError
from microplanet.saved import Saved, free, numbers_of

Step = tuple[Any, Array, Array, Array, Info]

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

    Of a list of n tasks, env i plays number i mod n. `threads=0` steps on the server's main thread. With
    `copy=False` results may be views, which are good until those envs next move.

    Wherever `envs` lists some envs, arguments and results have an entry for each of those, in that order.
    """

    metadata: dict[str, Any] = {**Env.metadata, "render_modes": BATCH_MODES, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012
    spec: Any = Spec()
    copy = True
    _HAS_AGENT_AXIS = False

    def __init__(
        self,
        task: str | Sequence[str],
        num_envs: int = 1,
        threads: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        render_options: dict[str, Any] | None = None,
        max_episode_steps: int | None = None,
        *,
        copy: bool = True,
        **options: Any,
    ) -> None:
        self.copy = copy
        self._renderer = Renderer(render_mode, render_options, BATCH_MODES)
        self.render_mode = render_mode
        self.autoreset_mode = _autoreset_mode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        options = {**options, "max_episode_steps": max_episode_steps}
        self._remote: Remote = open_batch(
            task, options, num_envs, threads, AUTORESET[self.autoreset_mode], self._HAS_AGENT_AXIS
        )
        self.num_envs = self._remote.count
        self.single_observation_space, self.single_action_space = self._spaces_of_one_env()
        self.observation_space = self._space_of_all_observations()
        self.action_space = batch_space(self.single_action_space, self.num_envs)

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
        self._remote.begin("reset", {**fields, **options_field}, envs=_members(chosen))
        return self._begun_among_all(chosen)

    def step(self, actions: Any, envs: ArrayLike | None = None) -> Step:
        members = self._remote.choose(envs)
        return self._stepped(self._remote.step(self._actions(actions, members), members))

    def send(self, actions: Any, envs: ArrayLike | None = None) -> None:
        """Starts a step and returns at once, so that the actions of other envs can be chosen meanwhile."""
        members = self._remote.choose(envs)
        self._remote.send(self._actions(actions, members), members)

    def receive(self) -> Step:
        """The results of the oldest `send` that has not been received. `infos["env_id"]` has its envs."""
        members, stepped = self._remote.receive()
        results = self._stepped(stepped)
        env_id = np.arange(self.num_envs) if members is None else np.array(members)
        results[-1].update(env_id=env_id, _env_id=np.ones(len(env_id), bool))
        return results

    def save(self, envs: ArrayLike | None = None) -> list[Saved]:
        """Cheap copies that stay on the server, for search. Each fits any env of its task in this batch."""
        remote = self._remote
        members = remote.choose(envs)
        header, _ = remote.ask("save", envs=members, free=remote.take_discarded())
        return [Saved(remote, number) for number in header["saved"]]

    def free(self, saved: Iterable[Saved]) -> None:
        """Releases saved states now, in one request. Those that are garbage go with the next `save`."""
        free([saved] if isinstance(saved, Saved) else list(saved), self._remote)

    def restore(
        self,
        snapshots: Sequence[bytes] | Sequence[Saved],
        *,
        reseed: int | None = None,
        mask: Array | None = None,
        envs: ArrayLike | None = None,
    ) -> tuple[Any, Info]:
        """Takes snapshots or saved states: one for each env, for each of `envs`, or for each that `mask` marks.

        With `mask`, as with `reset_mask`, the results still cover all envs. Env i is reseeded with `reseed + i`.
        """
        remote = self._remote
        if mask is not None and envs is not None:
            raise InputError("Give mask= or envs=, not both.")
        chosen = self._choose(mask, "mask")
        members = _members(chosen) if envs is None else remote.choose(envs)
        count = self.num_envs if members is None else len(members)
        if isinstance(snapshots, bytes) or not isinstance(snapshots, Sized) or len(snapshots) != count:
            raise InputError(f"Expected a list of {count} snapshots or saved states, one for each env.")
        if any(isinstance(state, Saved) for state in snapshots):
            fields = {"saved": numbers_of(snapshots, remote), **seed_field("reseed", reseed)}
            remote.begin("restore", fields, envs=members)
        else:
            remote.restore(snapshots, reseed, members)
        return self._begun(members) if mask is None else self._begun_among_all(chosen)

    def observe(self, envs: ArrayLike | None = None) -> tuple[Any, Info]:
        """The observations as they are now, with any edits to the planets. No time passes."""
        members = self._remote.choose(envs)
        self._remote.begin("observe", {}, envs=members)
        return self._begun(members)

    def render(self) -> tuple[Any, ...] | None:
        drawn = self._renderer.draw(self._remote)
        return None if self.render_mode is None else tuple(drawn)

    def close_extras(self, **kwargs: Any) -> None:
        # Some releases of Gymnasium also close an env whose constructor has failed.
        if hasattr(self, "_remote"):
            self._remote.close()

    def _choose(self, mask: object, name: str) -> Array:
        if mask is None:
            return np.ones(self.num_envs, bool)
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

    def _spaces_of_one_env(self) -> tuple[gym.Space[Any], gym.Space[Any]]:
        return self._remote.observation_space(), self._remote.action_space()

    def _space_of_all_observations(self) -> gym.Space[Any]:
        return batch_space(self.single_observation_space, self.num_envs)

    def _actions(self, actions: object, members: Members) -> bytes:
        return batch_actions(actions, (self.num_envs if members is None else len(members), *self._remote.layout.axes))

    def _stepped(self, stepped: Stepped) -> Step:
        (index, final), rows, copy = stepped, self._remote.rows, self.copy
        holders = self._holders(index)
        info = rows.infos(holders, index, copy)
        if final is not None:
            ended = rows.ended(index)
            observations = np.full(len(ended), None, object)
            for row, env in enumerate(np.flatnonzero(ended)):
                observations[env] = final.each[row].observation()
            final_info = Rows(rows.layout, len(ended)).put(ended, final).infos(holders & ended)
            info.update(final_obs=observations, _final_obs=ended, final_info=final_info, _final_info=ended.copy())
        reward, terminated = take(rows.reward, index, copy), take(rows.terminated, index, copy)
        return rows.observations(index, copy), reward, terminated, take(rows.truncated, index, copy), info

    def _holders(self, index: Index) -> Array:
        """The masks of all the keys of `infos`, in one array."""
        holders: Array = self._remote.layout.holders[:, index].copy()
        return holders

    def _begun(self, members: Members) -> tuple[Any, Info]:
        rows, index = self._remote.rows, index_of(members)
        return rows.observations(index, self.copy), rows.infos(self._holders(index), index, self.copy)

    def _begun_among_all(self, chosen: Array) -> tuple[Any, Info]:
        """As in Gymnasium, the other envs show their latest observations, and zeros in `infos`."""
        if chosen.all():
            return self._begun(None)
        rows = self._remote.rows
        begun = Rows(rows.layout, self.num_envs)
        begun.mask[chosen], begun.values[chosen] = rows.mask[chosen], rows.values[chosen]
        return rows.observations(copy=self.copy), begun.infos(rows.layout.holders & chosen)


def _members(chosen: Array) -> Members:
    return None if chosen.all() else [int(env) for env in np.flatnonzero(chosen)]
