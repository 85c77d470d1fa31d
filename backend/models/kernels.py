"""Triton kernels for the steps of a diffusion model that only move memory. Pictures are (n, c, h, w), channels last.

Torch's own group normalisation wants channels first and its convolutions want them last, so between them they spend
longer turning pictures round than convolving. These work in float32 and round once, at the end.
"""

from typing import Any, NamedTuple, TypeAlias

import torch
import triton
import triton.language as tl
from torch import Tensor

Block: TypeAlias = tl.tensor
"""Inside a kernel: a number or a pointer, or a block of them."""

ROWS, COLUMNS = 32, 64
"""Of the tile that a program holds: pixels, and channels."""
REWRITTEN_ROWS = 128
"""More, to spread the cost of looking up each channel's constants."""
MOST_PARTS = 512
"""A picture's pixels are summed in up to this many parts, side by side."""


def normalise(pictures: Tensor, norm: torch.nn.GroupNorm, shift: Tensor | None = None, silu: bool = False) -> Tensor:
    """`norm(pictures + shift)`, then SiLU if asked. `shift` is (c,) or (n, c). Gradients reach only `pictures`."""
    return _Normalise.apply(
        _channels_last(pictures), _Norm(norm.weight, norm.bias, norm.eps, norm.num_groups, shift, silu)
    )


def added(first: Tensor, second: Tensor, bias: Tensor) -> Tensor:
    """The sum of two sets of pictures and a bias (c,), which gets no gradient."""
    return _Add.apply(_channels_last(first), _channels_last(second), bias)


def gated(halves: Tensor) -> Tensor:
    """The first half of the last axis, times the GELU of the second. It has no gradient."""
    out = halves.new_empty(*halves.shape[:-1], halves.shape[-1] // 2)
    _gate[(triton.cdiv(out.numel(), ROWS * COLUMNS),)](
        halves.contiguous(), out, out.numel(), out.shape[-1], ROWS * COLUMNS
    )
    return out


def _channels_last(pictures: Tensor) -> Tensor:
    return pictures.contiguous(memory_format=torch.channels_last)


class _Norm(NamedTuple):
    weight: Tensor
    bias: Tensor
    eps: float
    groups: int
    shift: Tensor | None
    silu: bool


class _Normalise(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, pictures: Tensor, norm: _Norm) -> Tensor:
        out, moments = _sweep(pictures, norm)
        ctx.save_for_backward(pictures, moments)
        ctx.norm = norm
        return out

    @staticmethod
    def backward(ctx: Any, pull: Tensor) -> tuple[Tensor, None]:
        pictures, moments = ctx.saved_tensors
        return _sweep(pictures, ctx.norm, moments, _channels_last(pull))[0], None


class _Add(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, first: Tensor, second: Tensor, bias: Tensor) -> Tensor:
        out = torch.empty_like(first)
        _add[(triton.cdiv(out.numel(), ROWS * COLUMNS),)](
            first, second, bias, out, out.numel(), len(bias), ROWS * COLUMNS
        )
        return out

    @staticmethod
    def backward(ctx: Any, pull: Tensor) -> tuple[Tensor | None, ...]:
        return pull, pull, None


def _sweep(
    pictures: Tensor, norm: _Norm, moments: Tensor | None = None, pull: Tensor | None = None
) -> tuple[Tensor, Tensor]:
    """Both directions first take two means over each group, (n, groups, 2), and then rewrite each value.

    Forward, they are the moments: the means of x and x². Backward, they are those of the pull on the standardised
    x, and of that pull times the standardised x.
    """
    (count, channels, height, width), (weight, bias, eps, groups, shift, silu) = pictures.shape, norm
    tiles, strips = triton.cdiv(height * width, ROWS), triton.cdiv(channels, COLUMNS)
    tiles_per_part = max(triton.cdiv(tiles, MOST_PARTS), 4)
    parts = triton.cdiv(tiles, tiles_per_part)
    stride = shift.stride(0) if shift is not None and shift.ndim == 2 else 0
    shared = pictures, pull, shift, stride, weight, bias, eps, height * width, channels, groups
    shares = pictures.new_empty(count, groups, 2, channels // groups * parts, dtype=torch.float32)
    _sum[strips, parts, count](*shared, moments, shares, tiles_per_part, silu, ROWS, COLUMNS)
    means, out = shares.sum(-1), torch.empty_like(pictures)
    grid = strips * triton.cdiv(height * width, REWRITTEN_ROWS), count
    _rewrite[grid](*shared, means if moments is None else moments, means, out, silu, REWRITTEN_ROWS, COLUMNS)
    return out, means


@triton.jit
def _pair(means: Block, picture: Block, column: Block, channels: Block, groups: Block) -> tuple[Block, Block]:
    """The two means of each column's group."""
    first = means + 2 * (picture * groups + column // (channels // groups))
    return tl.load(first, column < channels, 0.0), tl.load(first + 1, column < channels, 0.0)


@triton.jit
def _by_channel(values: Block, column: Block, channels: Block) -> Block:
    return tl.load(values + column, column < channels, 0.0).to(tl.float32)


@triton.jit
def _through_silu(pull: Block, y: Block) -> Block:
    gate = tl.sigmoid(y)
    return pull * gate * (1 + y * (1 - gate))


@triton.jit(do_not_specialize=["stride", "pixels", "tiles"])
def _sum(
    pictures: Block, pulls: Block | None, shifts: Block | None, stride: Block, weights: Block, biases: Block,
    eps: Block, pixels: Block, channels: Block, groups: Block, moments: Block | None, shares: Block, tiles: Block,
    silu: tl.constexpr, rows: tl.constexpr, columns: tl.constexpr,
) -> None:  # fmt: skip
    """Each channel's share, in one part of a picture, of its group's two means."""
    part, parts, picture = tl.program_id(1), tl.num_programs(1), tl.program_id(2).to(tl.int64)
    column = tl.program_id(0) * columns + tl.arange(0, columns)
    shift = tl.zeros([columns], tl.float32)
    if shifts is not None:
        shift = _by_channel(shifts + picture * stride, column, channels)
    if pulls is not None:
        mean, square = _pair(moments, picture, column, channels, groups)
        scale = tl.rsqrt(tl.maximum(square - mean * mean, 0.0) + eps)
        weight, bias = _by_channel(weights, column, channels), _by_channel(biases, column, channels)
    firsts, seconds = tl.zeros([rows, columns], tl.float32), tl.zeros([rows, columns], tl.float32)
    tile = part * tiles
    while tile < (part + 1) * tiles:  # Triton's interpreter cannot take a range of an argument
        row = tile * rows + tl.arange(0, rows)[:, None]
        inside, at = (row < pixels) & (column < channels), (picture * pixels + row) * channels + column
        x = tl.where(inside, tl.load(pictures + at, inside).to(tl.float32) + shift, 0.0)
        first = x
        if pulls is not None:
            x, first = (x - mean) * scale, tl.load(pulls + at, inside, 0.0).to(tl.float32) * weight
            if silu:
                first = _through_silu(first, x * weight + bias)
        firsts += first
        seconds += first * x
        tile += 1
    size = channels // groups
    share = shares + ((picture * groups + column // size) * 2 * size + column % size) * parts + part
    tl.store(share, tl.sum(firsts, 0) / pixels / size, column < channels)
    tl.store(share + size * parts, tl.sum(seconds, 0) / pixels / size, column < channels)


@triton.jit(do_not_specialize=["stride", "pixels"])
def _rewrite(
    pictures: Block, pulls: Block | None, shifts: Block | None, stride: Block, weights: Block, biases: Block,
    eps: Block, pixels: Block, channels: Block, groups: Block, moments: Block, means: Block, out: Block,
    silu: tl.constexpr, rows: tl.constexpr, columns: tl.constexpr,
) -> None:  # fmt: skip
    strips, picture = tl.cdiv(channels, columns), tl.program_id(1).to(tl.int64)
    column = tl.program_id(0) % strips * columns + tl.arange(0, columns)
    row = tl.program_id(0) // strips * rows + tl.arange(0, rows)[:, None]
    inside, at = (row < pixels) & (column < channels), (picture * pixels + row) * channels + column
    mean, square = _pair(moments, picture, column, channels, groups)
    scale = tl.rsqrt(tl.maximum(square - mean * mean, 0.0) + eps)
    if shifts is not None:
        mean -= _by_channel(shifts + picture * stride, column, channels)
    weight = _by_channel(weights, column, channels)
    x = (tl.load(pictures + at, inside, 0.0).to(tl.float32) - mean) * scale
    y = x * weight + _by_channel(biases, column, channels)
    if pulls is not None:
        pull = tl.load(pulls + at, inside, 0.0).to(tl.float32) * weight
        if silu:
            pull = _through_silu(pull, y)
        level, slope = _pair(means, picture, column, channels, groups)
        y = (pull - level - slope * x) * scale
    elif silu:
        y *= tl.sigmoid(y)
    tl.store(out + at, y, inside)


@triton.jit
def _add(
    first: Block, second: Block, bias: Block, out: Block, size: Block, channels: tl.constexpr, block: tl.constexpr
) -> None:
    at = tl.program_id(0).to(tl.int64) * block + tl.arange(0, block)
    total = tl.load(first + at, at < size).to(tl.float32) + tl.load(second + at, at < size)
    tl.store(out + at, total + tl.load(bias + at % channels), at < size)


@triton.jit
def _gate(halves: Block, out: Block, size: Block, width: tl.constexpr, block: tl.constexpr) -> None:
    at = tl.program_id(0).to(tl.int64) * block + tl.arange(0, block)
    value = halves + at // width * 2 * width + at % width
    gate = tl.load(value + width, at < size).to(tl.float32)
    tl.store(out + at, tl.load(value, at < size) * gate * (0.5 + 0.5 * tl.erf(gate * 0.5**0.5)), at < size)
