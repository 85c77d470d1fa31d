"""Gives a diffusers pipeline's blocks the kernels of `kernels.py`. They compute the same, in about half the time."""

from functools import cache
from typing import Any

import torch
from diffusers.models.activations import GEGLU
from diffusers.models.resnet import ResnetBlock2D
from diffusers.models.transformers.transformer_2d import Transformer2DModel
from torch import Tensor
from torch.nn.functional import conv2d

from ..failures import gist, is_out_of_memory


def fuse(pipeline: Any) -> None:
    """For weights that will not be trained. It changes nothing where the kernels cannot be built."""
    if has_kernels():
        for part in pipeline.components.values():
            if isinstance(part, torch.nn.Module):
                fuse_blocks(part)


def fuse_blocks(network: torch.nn.Module) -> None:
    for block in network.requires_grad_(False).modules():
        if type(block) is ResnetBlock2D and _is_usual(block):
            block.__class__ = _Resnet
        elif type(block) is torch.nn.GroupNorm and block.affine:
            block.__class__ = _GroupNorm
        elif type(block) is GEGLU:
            block.__class__ = _Gate
        elif type(block) is Transformer2DModel:
            block.__class__ = _Transformer
        elif type(block) is torch.nn.Conv2d:
            block.to(memory_format=torch.channels_last)


@cache
def has_kernels() -> bool:
    """Triton comes with torch on Linux only, and needs a C compiler and Python's headers to launch anything."""
    if not torch.cuda.is_available():
        return False
    try:
        from .kernels import gated

        gated(torch.ones(32, device="cuda"))
    except Exception as error:
        if is_out_of_memory(error):
            raise
        print(f"Triton does not work here, so diffusion models run without fused kernels ({gist(error)}).")
        return False
    return True


def _is_usual(block: ResnetBlock2D) -> bool:
    plain = not (block.up or block.down or block.skip_time_act) and block.time_embedding_norm == "default"
    return plain and block.output_scale_factor == 1 and isinstance(block.nonlinearity, torch.nn.SiLU)


def _is_ready(weight: Tensor) -> bool:
    """Not on the CPU, and not offloaded by layer, when a weight is fetched only as its own layer is called."""
    return bool(weight.is_cuda)


class _Resnet(ResnetBlock2D):
    def forward(self, pictures: Tensor, temb: Tensor | None) -> Tensor:
        if not _is_ready(self.conv1.weight):
            return super().forward(pictures, temb)
        from .kernels import added, normalise

        # Adding a bias is a pass of its own, so each is left to the kernel that comes next.
        shift, bias = self.conv1.bias, self.conv2.bias
        if self.time_emb_proj is not None:
            shift = shift + self.time_emb_proj(self.nonlinearity(temb))
        hidden = conv2d(normalise(pictures, self.norm1, silu=True), self.conv1.weight, padding=1)
        hidden = conv2d(normalise(hidden, self.norm2, shift, silu=True), self.conv2.weight, padding=1)
        if shortcut := self.conv_shortcut:
            pictures, bias = conv2d(pictures, shortcut.weight), bias if shortcut.bias is None else bias + shortcut.bias
        return added(pictures, hidden, bias)


class _GroupNorm(torch.nn.GroupNorm):
    def forward(self, values: Tensor) -> Tensor:
        if not _is_ready(self.weight):
            return super().forward(values)
        from .kernels import normalise

        return normalise(values, self) if values.ndim == 4 else normalise(values[:, :, None], self)[:, :, 0]


class _Gate(GEGLU):
    def forward(self, tokens: Tensor) -> Tensor:
        if tokens.requires_grad or not _is_ready(self.proj.weight):
            return super().forward(tokens)
        from .kernels import gated

        return gated(self.proj(tokens))


class _Transformer(Transformer2DModel):
    def _get_output_for_continuous_inputs(
        self, hidden_states: Tensor, residual: Tensor, height: int, width: int, **_: Any
    ) -> Tensor:
        """diffusers' own turns its pictures to channels first, for the next block to turn back."""
        pixels = hidden_states.unflatten(1, (height, width))
        if self.use_linear_projection:
            return self.proj_out(pixels).movedim(-1, 1) + residual
        return self.proj_out(pixels.movedim(-1, 1)) + residual
