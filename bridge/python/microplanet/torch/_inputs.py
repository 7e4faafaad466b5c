"""Turns observations into standardised features, as `agents/models/inputs.ts` does.

The window gives eight planes of a number for each cell: its six channels, and two more for the material. Materials and
impurities are categories, so each reads as fixed random numbers. The vector follows.
"""

import dataclasses
import math
from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn

from microplanet.errors import InputError

CHANNELS = 6
MATERIAL, IMPURITY = 0, 2
#: The channel that each plane reads.
PLANES = [*range(CHANNELS), MATERIAL, MATERIAL]
BYTE_VALUES = 256
#: The numbers of a category lie within so much of 0.
CODE_RANGE = 3
#: These are added to each variance. One step of a channel then counts for at most 1, and the vector at most tenfold.
WINDOW_VARIANCE_FLOOR, VECTOR_VARIANCE_FLOOR = 1.0, 0.01
#: A feature is clipped at so many standard deviations.
CLIP = 5
#: The window's features are many, so they are scaled down. Under Adam that lowers their learning rate as much.
WINDOW_SCALE = 0.2


def _mix32(value: int) -> int:
    value &= 0xFFFFFFFF
    value = (value ^ value >> 16) * 0x7FEB352D & 0xFFFFFFFF
    value = (value ^ value >> 15) * 0x846CA68B & 0xFFFFFFFF
    return value ^ value >> 16


def _code(plane: int, byte: int) -> float:
    if PLANES[plane] not in (MATERIAL, IMPURITY):
        return byte
    return CODE_RANGE * (_mix32(_mix32(_mix32(1 ^ plane) + byte)) / 2**31 - 1)


#: What each byte reads as, plane by plane. Stored policies depend on these numbers.
CODES = [[_code(plane, byte) for byte in range(BYTE_VALUES)] for plane in range(len(PLANES))]


@dataclasses.dataclass(frozen=True)
class InputShape:
    #: Sides in x, y and z. `flat` has none.
    window: tuple[int, ...] | None
    #: The length of `flat`, or of `self`.
    vector: int

    @property
    def cells(self) -> int:
        return math.prod(self.window) if self.window else 0

    def __str__(self) -> str:
        if self.window is None:
            return f"{self.vector} flat values"
        return f"a window of {' x '.join(map(str, self.window))} and {self.vector} values"

    def read(self, observations: Any, device: torch.device) -> tuple[Tensor | None, Tensor]:
        """The window and the vector of `blocks` or `flat`, from arrays or tensors with any leading axes."""
        is_blocks = isinstance(observations, Mapping) and {"window", "self"} <= observations.keys()
        if not is_blocks and not getattr(observations, "ndim", 0):
            raise InputError(f"This model reads {self}; give it observations of the kind {self._kind!r}.")
        window = torch.as_tensor(observations["window"], device=device) if is_blocks else None
        vector = torch.as_tensor(observations["self"] if is_blocks else observations, device=device)
        if window is not None and window.shape[:-3] != (*vector.shape[:-1], CHANNELS):
            raise InputError(
                f"A window of 'blocks' has the axes [..., {CHANNELS}, y, z, x], not the shape {list(window.shape)}."
            )
        sides = None if window is None else (window.shape[-1], window.shape[-3], window.shape[-2])
        given = InputShape(sides, vector.shape[-1])
        if given != self:
            raise InputError(
                f"This model reads {self}, and was given {given}; use the observation and the window of its training."
            )
        return window, vector

    @property
    def _kind(self) -> str:
        return "flat" if self.window is None else "blocks"


class Inputs(nn.Module):
    """Holds each feature's running mean, and as its `gain` the inverse of its spread."""

    codes: Tensor
    mean: Tensor
    gain: Tensor
    count: Tensor

    def __init__(self, shape: InputShape) -> None:
        super().__init__()
        self.shape = shape
        self._vector_start = len(PLANES) * shape.cells
        #: The number of features.
        self.width = self._vector_start + shape.vector
        #: About the sum of their squares.
        self.energy = self._vector_start * WINDOW_SCALE**2 + shape.vector
        self.register_buffer("codes", torch.tensor(CODES))
        self.register_buffer("mean", torch.zeros(self.width))
        self.register_buffer("gain", torch.ones(self.width))
        self.register_buffer("count", torch.tensor(0))

    def forward(self, observations: Any) -> Tensor:
        features = self._read(observations).sub_(self.mean).mul_(self.gain).clamp_(-CLIP, CLIP)
        features[..., : self._vector_start] *= WINDOW_SCALE
        return features

    @torch.no_grad()
    def measure(self, observations: Any) -> None:
        """Merges variances (Chan's method), since sums of squares would need float64, which some devices lack."""
        features = self._read(observations).reshape(-1, self.width)
        if len(features) == 0:
            return
        floor = torch.full_like(self.gain, VECTOR_VARIANCE_FLOOR)
        floor[: self._vector_start] = WINDOW_VARIANCE_FLOOR
        self.count += len(features)
        share = len(features) / self.count
        mean = features.mean(0)
        variance, shift = (features - mean).square().mean(0), mean - self.mean
        floored = torch.lerp(self.gain**-2, variance + floor, share) + share * (1 - share) * shift**2
        self.mean += share * shift
        self.gain.copy_(floored.rsqrt())

    def _read(self, observations: Any) -> Tensor:
        """The features before they are standardised, in a new tensor."""
        window, vector = self.shape.read(observations, self.mean.device)
        planes = []
        if window is not None:
            channels = window.flatten(-3).unbind(-2)
            for codes, channel in zip(self.codes, PLANES, strict=True):
                values = channels[channel]
                if channel in (MATERIAL, IMPURITY):
                    # This is several times as fast as indexing.
                    values = codes.index_select(0, values.int().flatten()).view(values.shape)
                planes.append(values)
        return torch.cat([part.to(self.mean.dtype) for part in (*planes, vector)], -1)
