"""The network of `agents/models/model.ts`, and the way from its stored arrays to PyTorch's."""

import dataclasses
import itertools
from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn

from microplanet.errors import InputError
from microplanet.torch._encoders import ConvolutionEncoder, LinearEncoder
from microplanet.torch._inputs import CODES, InputShape
from microplanet.torch._turning import Turning, turn_walks

ENCODERS = {"linear": LinearEncoder, "egocentric": LinearEncoder, "convolution": ConvolutionEncoder}


@dataclasses.dataclass(frozen=True)
class Architecture:
    input: InputShape
    encoder: str
    hidden: list[int]
    has_memory: bool
    #: One for each action, and then the value.
    outputs: int
    turning: Turning | None = None


class Model(nn.Module):
    """An encoder, tanh layers, with memory a GRU, and heads that give a logit for each action and then the value."""

    def __init__(self, architecture: Architecture) -> None:
        super().__init__()
        hidden, outputs = architecture.hidden, architecture.outputs
        self.action_count = outputs - 1
        self.architecture = architecture
        sizes = [*hidden, outputs]
        self.encoder = ENCODERS[architecture.encoder](architecture.input, sizes[0])
        self.core = nn.ModuleList(nn.Linear(*pair) for pair in itertools.pairwise(hidden))
        # The GRU also reads which action was last taken, and the reward, which together are as many as the outputs.
        self.gru = nn.GRUCell(hidden[-1] + outputs, hidden[-1]) if architecture.has_memory else None
        # With no hidden layer, the encoder's own linear layer is the heads.
        self.heads = nn.Linear(hidden[-1] * (2 if self.gru else 1), outputs) if hidden else None

    def forward(
        self,
        observations: Any,
        state: Tensor | None = None,
        last_actions: Tensor | None = None,
        last_rewards: Tensor | None = None,
    ) -> tuple[Tensor, Tensor, Tensor | None]:
        """The unmasked logits, the values and the next state, for one step of a batch.

        Only a model with memory reads the last three. A last action of -1 begins an episode, and so does leaving
        them all out.
        """
        facings = None
        if turning := self.architecture.turning:
            window, vector = self.architecture.input.read(observations, next(self.parameters()).device)
            assert window is not None
            observations, facings = turning.turn(window, vector)
        values = self.encoder(observations)
        if self.heads is not None:
            values = values.tanh()
            for layer in self.core:
                values = layer(values).tanh()
            if self.gru is not None:
                state = self._remember(self.gru, values, state, last_actions, last_rewards)
                values = torch.cat([values, state], -1)
            values = self.heads(values)
        if facings is not None:
            values = turn_walks(values, facings)
        return values[..., :-1], values[..., -1], state

    def _remember(
        self, gru: nn.GRUCell, values: Tensor, state: Tensor | None, actions: Tensor | None, rewards: Tensor | None
    ) -> Tensor:
        last = values.new_zeros(*values.shape[:-1], self.action_count + 1)
        if state is not None and actions is not None and rewards is not None:
            actions, rewards = (torch.as_tensor(part, device=values.device)[..., None] for part in (actions, rewards))
            taken = actions == torch.arange(self.action_count, device=values.device)
            last = torch.cat([taken, rewards], -1).to(values.dtype) * (actions >= 0)
            state = state * (actions >= 0)
        elif not (state is None and actions is None and rewards is None):
            raise InputError("Give state, last_actions and last_rewards together, or none of them at the first step.")
        remembered: Tensor = gru(torch.cat([values, last], -1), state)
        return remembered


def build_model(architecture: Architecture, arrays: Mapping[str, Tensor], steps: int) -> Model:
    """Raises a KeyError or a RuntimeError if the arrays do not fit. `steps` is how long they were trained."""
    names = [*(f"hidden{layer}" for layer in range(len(architecture.hidden))), "output"]
    places = ["encoder.linear", *(f"core.{layer}" for layer in range(len(names) - 2)), "heads"]
    layers = dict(zip(names, places, strict=False))
    weights = {
        "encoder.inputs.codes": torch.tensor(CODES),
        "encoder.inputs.mean": arrays["input.mean"],
        "encoder.inputs.gain": arrays["input.gain"],
        "encoder.inputs.count": torch.tensor(steps),
    }
    if architecture.encoder == "convolution":
        layers |= {name: f"encoder.{name}" for name in ("quantities", "conv0", "conv1")}
        weights |= {f"encoder.{name}.weight": arrays[f"{name}.embedding"] for name in ("material", "impurity")}
    for name, place in layers.items():
        kernel = arrays[f"{name}.kernel"]
        # TensorFlow's kernels end with [in, out], and PyTorch's begin with [out, in].
        weights |= {f"{place}.weight": kernel.movedim((-1, -2), (0, 1)), f"{place}.bias": arrays[f"{name}.bias"]}
    if architecture.has_memory:
        update = arrays["memory.update"]
        weights |= {
            "gru.weight_ih": arrays["memory.kernel"].T,
            "gru.bias_ih": arrays["memory.bias"],
            "gru.weight_hh": arrays["memory.recurrent"].T,
            "gru.bias_hh": torch.cat([torch.zeros_like(update), update, torch.zeros_like(update)]),
        }
    # There it takes no memory, whatever size the file claims, and draws nothing from the caller's generator.
    with torch.device("meta"):
        model = Model(architecture)
    model.load_state_dict({name: weight.contiguous() for name, weight in weights.items()}, assign=True)
    return model
