"""A model that was trained in Node, as a policy for a batch."""

import os
from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from torch import Tensor

from microplanet._options import seed_value
from microplanet._rows import Array
from microplanet.errors import InputError
from microplanet.torch._policy_file import StoredPolicy, read_policy

#: A trained DQN still acts at random this often, or it would repeat a blocked move until time ran out.
FINAL_EPSILON = 0.05


class TrainedPolicy:
    """`policy(observations, infos)` draws an allowed action for each row. `load_policy` makes one."""

    #: What the model gave at the last call: a logit for each action, or DQN's advantage, and each row's value.
    logits: Tensor
    values: Tensor
    #: What it last chose, which a GRU reads at the next call. If you play other actions, put them here.
    last_actions: Array

    def __init__(self, stored: StoredPolicy, seed: int) -> None:
        self._random = np.random.default_rng(seed)
        self.model = stored.model
        #: The task of its training, or the list of them.
        self.task = stored.task
        #: The steps for which it was trained.
        self.steps = stored.steps
        #: The env options of its training, less those that choose the worlds.
        self.env_options = stored.env_options
        self._is_dqn = stored.agent == "dqn"
        self._state: Tensor | None = None

    def __call__(self, observations: Any, infos: Mapping[str, Any]) -> Array:
        mask = np.asarray(_field(infos, "action_mask"), bool)
        if mask.ndim != 2:
            raise InputError(f"A policy plays a batch, whose action_mask has two axes, not the shape {mask.shape}.")
        if mask.shape[1] != self.model.action_count:
            raise InputError(
                f"This policy chooses among {self.model.action_count} actions, and the env has {mask.shape[1]}."
            )
        with torch.no_grad():
            self.logits, self.values, self._state = self.model(observations, *self._memory(infos))
        self.last_actions = self._draw(self.logits.cpu().numpy(), mask)
        return self.last_actions.copy()

    def _memory(self, infos: Mapping[str, Any]) -> tuple[Tensor, ...]:
        if self.model.gru is None:
            return ()
        is_first = np.asarray(_field(infos, "steps")) == 0
        if is_first.all():
            return ()
        if self._state is None or len(self._state) != len(is_first):
            raise InputError("A policy with memory must see every step from a reset on, with each env in its own row.")
        if "sparse_reward" not in infos:
            raise InputError(
                "A policy with memory reads the last unshaped reward; "
                "under reward='sparse', set infos['sparse_reward'] to the rewards of the step."
            )
        last_actions = torch.as_tensor(np.where(is_first, -1, self.last_actions))
        return self._state, last_actions, torch.as_tensor(infos["sparse_reward"], dtype=torch.float32)

    def _draw(self, logits: Array, mask: Array) -> Array:
        # The largest of the logits with Gumbel noise is a draw from their softmax.
        noise = self._random.gumbel(size=logits.shape)
        if self._is_dqn:
            scores = np.where(self._random.random((len(logits), 1)) < FINAL_EPSILON, noise, logits)
        else:
            scores = logits + noise
        actions: Array = np.where(mask, scores, -np.inf).argmax(1)
        return actions


def _field(infos: Mapping[str, Any], name: str) -> Any:
    if not isinstance(infos, Mapping) or name not in infos:
        raise InputError(f"A policy reads infos[{name!r}]; give it the infos that came with the observations.")
    return infos[name]


def load_policy(path: str | os.PathLike[str], *, device: str | torch.device = "cpu", seed: int = 0) -> TrainedPolicy:
    """Loads the policy of a run, from its folder or from its `policy.safetensors`. `seed` is for its own draws."""
    stored = read_policy(path)
    stored.model.to(device)
    return TrainedPolicy(stored, seed_value(seed))
