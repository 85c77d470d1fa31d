"""The result of furnishing, before it becomes Blender objects."""

from dataclasses import dataclass, field, replace

from .assets import Asset
from .geometry import Array, Vec3, pose_matrix
from .scene.reading import Reading
from .scene.room import Room
from .shortfalls import Shortfall, in_sentences
from .wishes import Wish

EXISTING = "existing:"


@dataclass(frozen=True, eq=False)
class Placement:
    wish: Wish
    asset: Asset
    position: Vec3
    yaw: float
    support: str
    """"floor", "wall", "ceiling" or another placement's name."""
    room: str
    part: int = 0
    """Which part of its support carries it, so that things move with their drawer."""
    hangs: bool = False
    """It is worn by its support, or leans on it."""

    @property
    def name(self) -> str:
        return self.wish.name

    @property
    def matrix(self) -> Array:
        return pose_matrix(self.position, self.yaw)

    @property
    def existing(self) -> bool:
        """The artist's own: only an obstacle and a support."""
        return self.asset.id.startswith(EXISTING)


@dataclass
class Layout:
    rooms: list[Room]
    placements: list[Placement] = field(default_factory=list)
    """A support comes before what stands on it."""
    shortfalls: list[Shortfall] = field(default_factory=list)
    reading: Reading | None = None
    """How it was made out, if it was read from a scene."""

    @property
    def unmet(self) -> list[str]:
        """What was asked for and not done, in words."""
        return in_sentences(self.shortfalls)

    def as_found(self) -> "Layout":
        """The same, once it all stands in a scene and so needs no placing."""
        found = [replace(p, asset=replace(p.asset, id=EXISTING + p.name)) for p in self.placements]
        return replace(self, placements=found)

    def placed_in(self, room: Room) -> list[Placement]:
        return [placement for placement in self.placements if placement.room == room.name]
