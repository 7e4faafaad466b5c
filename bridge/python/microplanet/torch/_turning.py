"""The `egocentric` encoder's turns, as `agents/models/turning.ts` makes them."""

import dataclasses

import torch
from torch import Tensor

WAYS = 4
#: The number of the action `north`, which the other three walks follow.
NORTH = 1


@dataclasses.dataclass(frozen=True)
class Turning:
    """Places in `self`: that of `facing_north`, and those along x and z of each offset and of each size."""

    facing: int
    offsets: list[list[int]]
    sizes: list[list[int]]

    def turn(self, window: Tensor, vector: Tensor) -> tuple[dict[str, Tensor], Tensor]:
        """The observations as they are once the body faces north, and the quarter turns that that takes."""
        facings = vector[..., self.facing : self.facing + WAYS].argmax(-1)
        for turns in range(1, WAYS):
            turned = vector.clone()
            for sign, pairs in ((-1, self.offsets), (1, self.sizes)):
                for x, z in pairs:
                    turned[..., x], turned[..., z] = vector[..., z], sign * vector[..., x]
            is_due = (facings >= turns)[..., None]
            vector = torch.where(is_due, turned, vector)
            window = torch.where(is_due[..., None, None, None], window.rot90(1, (-2, -1)), window)
        return {"window": window, "self": vector}, facings


def turn_walks(outputs: Tensor, facings: Tensor) -> Tensor:
    """Gives each walk the output that the model gave to its way as the body sees it."""
    seen = (torch.arange(WAYS, device=outputs.device) - facings[..., None]) % WAYS
    walks = outputs[..., NORTH : NORTH + WAYS].gather(-1, seen)
    return torch.cat([outputs[..., :NORTH], walks, outputs[..., NORTH + WAYS :]], -1)
