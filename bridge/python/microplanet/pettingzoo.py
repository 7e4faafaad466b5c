"""Tasks with several bodies, as a PettingZoo `ParallelEnv`. Needs the `pettingzoo` extra."""

from collections.abc import Iterable
from typing import Any

import pettingzoo  # type: ignore[import-untyped]
from gymnasium import spaces

from microplanet._options import integer
from microplanet._remote import Remote, pack
from microplanet._render import MODES, Renderer
from microplanet._rows import Array, Info, Rows
from microplanet.env import Env
from microplanet.errors import InputError
from microplanet.saved import Saved
from microplanet.world import World

__all__ = ["ParallelEnv", "parallel_env"]

NOOP = 0
Begun = tuple[dict[str, Any], dict[str, Info]]


class ParallelEnv(World, pettingzoo.ParallelEnv):  # type: ignore[misc]
    """The agents are named `body_0`, `body_1` and so on. Each one's action mask is in its info."""

    metadata: dict[str, Any] = {**Env.metadata, "name": "microplanet"}  # noqa: RUF012

    def __init__(
        self,
        task: str = "Commons-v1",
        render_mode: str | None = None,
        render_options: dict[str, Any] | None = None,
        **options: Any,
    ) -> None:
        self._renderer = Renderer(render_mode, render_options, MODES)
        self.render_mode = render_mode
        self._remote = Remote(task, options)
        self._row = {f"body_{row}": row for row in range(self._remote.count)}
        self.possible_agents = list(self._row)
        self.agents: list[str] = []
        self.observation_spaces = {agent: self._remote.observation_space() for agent in self._row}
        self.action_spaces = {agent: self._remote.action_space() for agent in self._row}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    @property
    def state_space(self) -> spaces.Box:
        return self._remote.state_space()

    def state(self) -> Array:
        """The whole world in numbers from 0 to 1, for a centralised critic."""
        state: Array = self._remote.states()[0]
        return state

    def expert_actions(self, name: str | None = None) -> dict[str, int]:
        """What the task's script would do in the place of each of `agents`. Commons has `restrained` and `greedy`."""
        actions = self._remote.expert_actions(name)
        return {agent: actions[self._row[agent]] for agent in self.agents}

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> Begun:
        return self._begun(self._reset(seed, options))

    def restore(self, state: bytes | Saved, *, reseed: int | None = None) -> Begun:
        return self._begun(self._restore(state, reseed))

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[dict[str, Any], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]]:
        """Takes an action for each of `agents`. Those for bodies that have finished are ignored."""
        acting = self.agents
        if unknown := [agent for agent in actions if agent not in self._row]:
            raise InputError(f"There is no agent {unknown[0]!r}; the agents are {self.possible_agents}.")
        # SuperSuit's `black_death` learns that an episode is over only from a step in which nobody acts.
        if self._remote.seed is not None and not acting and not actions:
            return {}, {}, {}, {}, {}
        if missing := [agent for agent in acting if agent not in actions]:
            raise InputError(f"No action was given for {', '.join(missing)}.")
        self._remote.step(
            pack([integer(actions[agent], "An action") if agent in acting else NOOP for agent in self._row])
        )
        rows = self._remote.rows
        self._renderer.show(self._remote)
        self.agents = self._living(rows)
        observations, infos = self._seen_by(acting, rows)
        rewards, terminated, truncated = (
            {agent: column.item(self._row[agent]) for agent in acting}
            for column in (rows.reward, rows.terminated, rows.truncated)
        )
        return observations, rewards, terminated, truncated, infos

    def _living(self, rows: Rows) -> list[str]:
        return [agent for agent, row in self._row.items() if not (rows.terminated[row] or rows.truncated[row])]

    def _seen_by(self, agents: Iterable[str], rows: Rows) -> Begun:
        chosen = {agent: self._row[agent] for agent in agents}
        observations = {agent: rows.each[row].observation() for agent, row in chosen.items()}
        return observations, {agent: rows.each[row].info() for agent, row in chosen.items()}

    def _begun(self, rows: Rows) -> Begun:
        self._renderer.show(self._remote)
        self.agents = self._living(rows)
        return self._seen_by(self.agents, rows)


#: PettingZoo's usual name for the constructor.
parallel_env = ParallelEnv
