"""Score distillation: a denoiser's opinion of a render, as a loss."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import torch
from torch import Tensor

from ..device import uploaded


class Shot(NamedTuple):
    """What a render is meant to show, and how it was taken."""

    prompt: str
    azimuth: float | None = None
    """Degrees anticlockwise from the front, for a thing that has one."""
    elevation: float = 0.0
    background: float = 1.0
    spatial: bool = False
    """Attend more to the words that say where things are."""


class Guide(Protocol):
    def signal_shares(self) -> Tensor:
        """(T,) how much of the variance is signal at each timestep."""

    def encode(self, pictures: Tensor) -> Tensor:
        """Pictures (n, 3, H, W) from 0 to 1, in the space that is denoised. Gradients pass through."""

    def predict_noise(self, noisy: Tensor, timesteps: Tensor, shots: Sequence[Shot]) -> Tensor: ...


def distillation_loss(
    pictures: Tensor, shots: Sequence[Shot], guide: Guide, noise_range: tuple[float, float], generator: torch.Generator
) -> Tensor:
    """A sum over pictures (n, H, W, 3), whose gradient in the guide's space is w(t) times (predicted − added noise)."""
    clean = guide.encode(pictures.permute(0, 3, 1, 2)).float()
    with torch.no_grad():
        shares = guide.signal_shares()
        first, last = (round(share * (len(shares) - 1)) for share in noise_range)
        timesteps = torch.randint(first, last + 1, (len(clean),), generator=generator)
        signal = uploaded(shares[timesteps].view(-1, 1, 1, 1), clean.device)
        noise = uploaded(torch.randn(clean.shape, generator=generator), clean.device)
        noisy = signal.sqrt() * clean + (1 - signal).sqrt() * noise
        gradient = (1 - signal) * (guide.predict_noise(noisy, timesteps, shots) - noise)
    return (clean * gradient.nan_to_num(0, 0, 0)).sum()
