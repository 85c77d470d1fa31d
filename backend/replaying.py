"""CUDA graphs. A step of a thousand small kernels takes Python longer to launch than it takes the GPU to run."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import partial, update_wrapper
from typing import Any, NamedTuple

import torch
from accelerate.utils import recursively_apply
from torch import Tensor


class _Recording(NamedTuple):
    graph: torch.cuda.CUDAGraph
    inputs: list[Tensor]
    output: Any


class Replayer:
    """Runs a call plainly the first time that it sees its shapes, records it the second, and replays it from then on.

    A recording holds the addresses of all that the call read, so it must not outlive the weights' place on the GPU.
    """

    def __init__(self, enabled: bool) -> None:
        self.enabled = enabled
        self._recordings: dict[Hashable, _Recording | None] = {}

    def __call__(self, function: Callable[..., Any], *args: Any, **options: Any) -> Any:
        """The function has no gradients, never waits for the GPU, and keeps whatever it changes in GPU tensors."""
        if not self.enabled:
            return function(*args, **options)
        inputs: list[Tensor] = []
        key = _outline((function, args, options), inputs)
        if key not in self._recordings:
            self._recordings[key] = None
            return function(*args, **options)
        recording = self._recordings[key] = self._recordings[key] or self._record(function, args, options)
        for kept, given in zip(recording.inputs, inputs, strict=True):
            kept.copy_(given)
        recording.graph.replay()
        return recursively_apply(Tensor.clone, recording.output)

    @contextmanager
    def calls_of(self, network: torch.nn.Module) -> Iterator[None]:
        """For a network that a library's own loop calls."""
        if self.enabled:
            network.forward = update_wrapper(partial(self, network.forward), network.forward)
        try:
            yield
        finally:
            if self.enabled:
                del network.forward

    def _record(self, function: Callable[..., Any], args: Any, options: Any) -> _Recording:
        args, options = recursively_apply(Tensor.clone, (args, options))
        inputs: list[Tensor] = []
        _outline((args, options), inputs)
        # No two run at once, and their outputs are copied, so they can all work in the same memory.
        pool = next((each.graph.pool() for each in self._recordings.values() if each), None)
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph, pool):
            output = function(*args, **options)
        return _Recording(graph, inputs, output)


def _outline(value: Any, tensors: list[Tensor]) -> Hashable:
    """All of a value but what its tensors hold. They are added to `tensors`."""
    if isinstance(value, Tensor):
        tensors.append(value)
        return value.shape, value.dtype, value.device
    if isinstance(value, dict | list | tuple):
        return tuple(_outline(each, tensors) for each in (value.items() if isinstance(value, dict) else value))
    return value
