"""For PyTorch: the default encoder of the block window, and policies trained in Node. Needs the `torch` extra."""

try:
    from microplanet.torch._encoders import BlocksEncoder
    from microplanet.torch._policy import TrainedPolicy, load_policy
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}; install Microplanet with its `torch` extra.", name=error.name) from None

__all__ = ["BlocksEncoder", "TrainedPolicy", "load_policy"]
