"""The built-in encoders. Each ends with a model's first linear layer."""

import math
from typing import Any

import gymnasium as gym
import torch
from torch import Tensor, nn

from microplanet._options import integer
from microplanet.errors import InputError
from microplanet.torch._inputs import BYTE_VALUES, CHANNELS, Inputs, InputShape

EMBEDDING, FILTERS, IMPURITIES = 8, 16, 12
#: The level, amount, pressure and temperature that read as 1.
UNITS = (64, 15, 63, 63)


class LinearEncoder(nn.Module):
    def __init__(self, shape: InputShape, width: int) -> None:
        super().__init__()
        self.inputs = Inputs(shape)
        self.linear = nn.Linear(self.inputs.width, width)
        # The outputs then start with a variance of about 1.
        limit = math.sqrt(3 / self.inputs.energy)
        nn.init.uniform_(self.linear.weight, -limit, limit)
        nn.init.zeros_(self.linear.bias)

    def forward(self, observations: Any) -> Tensor:
        """Takes arrays or tensors with any leading axes. No activation follows the linear layer."""
        features: Tensor = self.linear(self.inputs(observations))
        return features

    def measure(self, observations: Any) -> None:
        """From now on, features are standardised by these observations and all that were measured before."""
        self.inputs.measure(observations)


class BlocksEncoder(LinearEncoder):
    """Node's default encoder for `blocks`: the window is standardised cell by cell, and read by one linear layer.

    The cues are small, such as a few steps of pressure out of 63, so call `measure` on what the policy meets.
    `observation_space` is that of one env.
    """

    def __init__(self, observation_space: gym.Space[Any], width: int = 64) -> None:
        parts = observation_space.spaces if isinstance(observation_space, gym.spaces.Dict) else {}
        window, own = (list(getattr(parts.get(name), "shape", ())) for name in ("window", "self"))
        if window[:-3] != [CHANNELS] or len(own) != 1:
            raise InputError(
                "BlocksEncoder takes the space of one env with observation='blocks', "
                "such as a batch's single_observation_space."
            )
        if integer(width, "width") < 1:
            raise InputError(f"width is a whole number from 1 up, not {width}.")
        _, y, z, x = window
        super().__init__(InputShape((x, y, z), own[0]), width)


class ConvolutionEncoder(nn.Module):
    """Embeds each cell, and reads the window from above with two 3 x 3 convolutions."""

    def __init__(self, shape: InputShape, width: int) -> None:
        super().__init__()
        x, y, z = shape.window or ()
        self.shape = shape
        self.inputs = Inputs(InputShape(None, shape.vector))
        self.material = nn.Embedding(BYTE_VALUES, EMBEDDING)
        self.impurity = nn.Embedding(IMPURITIES, EMBEDDING)
        self.quantities = nn.Linear(len(UNITS), EMBEDDING)
        self.conv0 = nn.Conv2d(y * EMBEDDING, FILTERS, 3, padding="same")
        self.conv1 = nn.Conv2d(FILTERS, FILTERS, 3, padding="same")
        self.linear = nn.Linear(x * z * FILTERS + shape.vector, width)

    def forward(self, observations: Any) -> Tensor:
        window, vector = self.shape.read(observations, self.linear.weight.device)
        assert window is not None
        material, level, impurity, *others = window.reshape(-1, *window.shape[-4:]).unbind(1)
        quantities = torch.stack([values / unit for values, unit in zip((level, *others), UNITS, strict=True)], -1)
        cells = self.material(material.long()) + self.impurity(impurity.long()) + self.quantities(quantities)
        # A column of the world is one pixel of the picture: [row, y and embedding, z, x].
        picture = cells.movedim(-1, 2).flatten(1, 2)
        picture = self.conv1(self.conv0(picture).relu()).relu()
        pixels = picture.movedim(1, -1).reshape(*vector.shape[:-1], -1)
        features: Tensor = self.linear(torch.cat([pixels, self.inputs(vector)], -1))
        return features
