"""The fused kernels against diffusers' own blocks: on CUDA, or else on the CPU in Triton's interpreter."""

import copy
import os
import subprocess
import sys

import pytest
import tiny_models
import torch
from diffusers.models.activations import GEGLU
from diffusers.models.attention_processor import Attention
from diffusers.models.resnet import ResnetBlock2D

from roomwright.backend.models import fusing

pytest.importorskip("triton")
INTERPRETED = "TRITON_INTERPRET" in os.environ
DEVICE = "cpu" if INTERPRETED else "cuda"
needs_kernels = pytest.mark.skipif(not INTERPRETED and not fusing.has_kernels(), reason="needs CUDA and Triton")
BLOCKS = {
    "resnet": (lambda: ResnetBlock2D(in_channels=24, temb_channels=None, groups=4), [(1, 24, 5, 7), None]),
    "timed resnet": (
        lambda: ResnetBlock2D(in_channels=80, out_channels=48, temb_channels=8, groups=8),
        [(2, 80, 13, 11), (2, 8)],
    ),
    "attention": (lambda: Attention(32, heads=1, dim_head=32, norm_num_groups=4), [(2, 32, 4, 6)]),
    "norm": (lambda: torch.nn.GroupNorm(2, 16), [(3, 16, 1, 2)]),
    "gate": (lambda: GEGLU(8, 40), [(2, 33, 8)]),
}


@pytest.mark.skipif(INTERPRETED or torch.cuda.is_available(), reason="the other tests run as they are")
def test_in_the_interpreter():
    """In a process of its own, as Triton reads its switch when it is first imported."""
    command = [sys.executable, "-m", "pytest", "-q", __file__, "-k", "gradients"]
    run = subprocess.run(command, env=os.environ | {"TRITON_INTERPRET": "1"}, capture_output=True, text=True)
    assert f"{len(BLOCKS)} passed" in run.stdout, run.stdout


@needs_kernels
@pytest.mark.parametrize("name", BLOCKS)
def test_a_fused_block_gives_the_same_values_and_gradients(name, monkeypatch):
    monkeypatch.setattr(fusing, "_is_ready", lambda _: True)
    monkeypatch.setattr(torch.backends.cudnn, "allow_tf32", False)
    torch.manual_seed(0)
    build, shapes = BLOCKS[name]
    plain = build().to(DEVICE).eval().requires_grad_(False)
    for weight in plain.parameters():
        weight += 0.2 * torch.randn_like(weight)
    fused = copy.deepcopy(plain)
    fusing.fuse_blocks(fused)
    assert list(map(type, fused.modules())) != list(map(type, plain.modules()))
    first, *rest = (shape and 1 + 2 * torch.randn(shape, device=DEVICE) for shape in shapes)
    torch.testing.assert_close(fused(first, *rest), plain(first, *rest), rtol=1e-3, atol=1e-3)
    first.requires_grad_()
    found, expected = (torch.autograd.grad(block(first, *rest).sin().sum(), first)[0] for block in (fused, plain))
    assert (found - expected).norm() < 1e-3 * expected.norm()


@torch.no_grad()
@pytest.mark.parametrize("linear", [False, True])
def test_a_fused_denoiser_runs_as_before_on_the_cpu(linear):
    unet, inputs = (
        tiny_models.unet(4, use_linear_projection=linear),
        (torch.randn(2, 4, 8, 6), 9, torch.randn(2, 3, 16)),
    )
    expected = unet(*inputs).sample
    fusing.fuse_blocks(unet)
    torch.testing.assert_close(unet(*inputs).sample, expected, rtol=1e-4, atol=1e-4)
