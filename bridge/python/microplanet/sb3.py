"""For Stable-Baselines3: a `VecEnv` over one batched server, and a feature extractor. Needs the `sb3` extra."""

from collections.abc import Sequence
from typing import Any

import gymnasium as gym
import numpy as np
import torch
from stable_baselines3.common import vec_env
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvObs, VecEnvStepReturn
from torch import nn

from microplanet._batch import Batch, one_for_each
from microplanet._options import seed_text
from microplanet._remote import batch_actions, open_batch
from microplanet._render import BATCH_MODES, Renderer
from microplanet.env import Env
from microplanet.errors import InputError

__all__ = ["BlocksExtractor", "VecEnv"]

MATERIAL_CHANNEL, IMPURITY_CHANNEL = 0, 2
MATERIAL_COUNT, IMPURITY_COUNT = 256, 16
# The channels that are quantities, with the largest value of each: level, amount, pressure and temperature.
QUANTITY_CHANNELS = {1: 64, 3: 15, 4: 63, 5: 63}


class VecEnv(Batch, vec_env.VecEnv):
    """Wrap it in `VecMonitor` to log returns. It serves `MaskablePPO` its masks without a request."""

    def __init__(
        self,
        task: str | Sequence[str],
        num_envs: int,
        threads: int | None = None,
        render_mode: str | None = None,
        render_options: dict[str, Any] | None = None,
        **options: Any,
    ) -> None:
        self._renderer = Renderer(render_mode, render_options, BATCH_MODES)
        self.render_mode = render_mode
        self._remote = open_batch(task, options, num_envs, threads, "same-step")
        self.server_pid = self._remote.connection.server_pid
        super().__init__(self._remote.count, self._remote.observation_space(), self._remote.action_space())
        self.metadata = {**Env.metadata, "render_modes": BATCH_MODES}

    def reset(self) -> VecEnvObs:
        """Takes up what `seed` and `set_options` were given."""
        fields: dict[str, Any] = {"seeds": [None if seed is None else seed_text(seed) for seed in self._seeds]}
        if any(self._options):
            entries = one_for_each(self._options, self.num_envs, "the argument of set_options")
            fields["options"] = [self._remote.speller.to_wire(entry) for entry in entries]
        rows = self._remote.begin("reset", fields)
        self._reset_seeds()
        self._reset_options()
        self.reset_infos = [row.info(env) for env, row in enumerate(rows.each)]
        observations: VecEnvObs = rows.observations()
        return observations

    def step_async(self, actions: np.ndarray[Any, Any]) -> None:
        if self._remote.is_stepping:
            raise InputError("A step is under way; call step_wait() first, or reset() to drop it.")
        self._remote.send(batch_actions(actions, (self.num_envs,)))

    def step_wait(self) -> VecEnvStepReturn:
        if not self._remote.is_stepping:
            raise InputError("No step is under way; call step_async() first.")
        _, (_, final) = self._remote.receive()
        rows = self._remote.rows
        dones = rows.terminated | rows.truncated
        infos = [row.info(env) for env, row in enumerate(rows.each)]
        if final is not None:
            for row, env in enumerate(np.flatnonzero(dones)):
                self.reset_infos[env] = infos[env]
                infos[env] = {**final.each[row].info(int(env)), "terminal_observation": final.each[row].observation()}
        for info, timed_out in zip(infos, (rows.truncated & ~rows.terminated).tolist(), strict=True):
            info["TimeLimit.truncated"] = timed_out
        return rows.observations(), rows.reward.astype(np.float32), dones, infos

    def get_images(self) -> list[Any]:
        return self._renderer.draw(self._remote)

    def render(self, mode: str | None = None) -> Any:
        """One picture of all envs, or with `ansi` their texts, set apart by blank lines."""
        if self.render_mode == "ansi" and mode in (None, "ansi"):
            return "\n\n".join(self._renderer.draw(self._remote))
        return super().render(mode)

    def close(self) -> None:
        self._remote.close()

    def env_method(self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any) -> list[Any]:
        if method_name not in ("action_masks", "hash", "snapshot"):
            raise AttributeError(f"The envs of a batch offer action_masks, hash and snapshot, not {method_name}.")
        results = getattr(self, method_name)(*args, **kwargs)
        return [results[env] for env in self._get_indices(indices)]

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        raise AttributeError(
            f"Cannot set {attr_name}: the envs live on the server, with the options they were made with."
        )

    def env_is_wrapped(
        self, wrapper_class: type[gym.Wrapper[Any, Any, Any, Any]], indices: VecEnvIndices = None
    ) -> list[bool]:
        return [False for _ in self._get_indices(indices)]


class BlocksExtractor(BaseFeaturesExtractor):
    """Encodes the `blocks` observation for `MultiInputPolicy`, with materials and impurities as learned categories."""

    quantity_scale: torch.Tensor
    self_low: torch.Tensor
    self_range: torch.Tensor

    def __init__(
        self,
        observation_space: gym.spaces.Space[Any],
        features_dim: int = 128,
        embedding_dim: int = 8,
        filters: int = 32,
    ) -> None:
        super().__init__(observation_space, features_dim)
        parts = getattr(observation_space, "spaces", {})
        if "window" not in parts or len(parts["window"].shape) != 4:
            raise InputError("BlocksExtractor reads the 'blocks' observation; make the env with observation='blocks'.")
        _, height, depth, width = parts["window"].shape
        own = parts["self"]
        self.materials = nn.Embedding(MATERIAL_COUNT, embedding_dim)
        self.impurities = nn.Embedding(IMPURITY_COUNT, embedding_dim)
        self.register_buffer("quantity_scale", 1 / torch.tensor(list(QUANTITY_CHANNELS.values())))
        self.register_buffer("self_low", torch.tensor(own.low))
        self.register_buffer("self_range", torch.tensor(own.high - own.low))
        # Gravity makes each layer different, so filters slide along the ground and see whole columns.
        self.columns = nn.Sequential(
            nn.Linear(height * (embedding_dim + len(QUANTITY_CHANNELS)), filters),
            nn.ReLU(),
        )
        self.ground = nn.Sequential(nn.Conv2d(filters, filters, 3), nn.ReLU(), nn.Flatten())
        ground_size = filters * (depth - 2) * (width - 2)
        self.head = nn.Sequential(nn.Linear(ground_size + own.shape[0], features_dim), nn.ReLU())

    def forward(self, observations: dict[str, torch.Tensor]) -> torch.Tensor:
        cells = observations["window"].permute(0, 3, 4, 2, 1)  # [batch, z, x, y, channel]
        kinds = self.materials(cells[..., MATERIAL_CHANNEL].long()) + self.impurities(
            cells[..., IMPURITY_CHANNEL].long()
        )
        quantities = cells[..., list(QUANTITY_CHANNELS)] * self.quantity_scale
        columns = self.columns(torch.cat([kinds, quantities], dim=-1).flatten(3))
        own = (observations["self"] - self.self_low) / self.self_range
        features: torch.Tensor = self.head(torch.cat([self.ground(columns.permute(0, 3, 1, 2)), own], dim=1))
        return features
