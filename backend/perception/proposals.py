"""Masks that might each be one object: SAM's answers to boxes and points on whatever changed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import ndimage

from ...addon.core.geometry import Array
from ..models.detect import Detection
from ..models.segment import Segment, Segmenter
from ..workbench import Workbench
from .change import Change
from .masks import around, box_of_mask, box_overlaps, extent_of, grown, shrunk
from .prompts import deepest_points, group_boxes, spots

MOST_BOXES = 24
MOST_GROUPS = 16
ROUNDS = 8
COVERING_ROUNDS = 6
POINTS_PER_ROUND = 8
SPOT_ROUNDS = 6
LEAST_PIXELS = 40
LEAST_QUALITY = 0.3
LEAST_SMALL_QUALITY = 0.2
BEYOND_DOUBT = 0.85
LEAST_CHANGE = 0.5
FAINTEST_CHANGE = 0.2
LEAST_OUTLINED = 0.35
RING = 5
SAME = 0.85
OVERLAP = 0.3
MOST = 0.4
MOST_PROPOSALS = 80
LARGEST_SPOT = 4000


@dataclass(frozen=True, eq=False)
class Proposal:
    mask: Array
    quality: float
    """From 0 to 1: how surely it is a well cut piece of something new."""
    votes: int = 1
    """How many of SAM's answers were this mask. 0 for one that was joined from others."""

    @cached_property
    def area(self) -> int:
        return self._bits.bit_count()

    @cached_property
    def extent(self) -> tuple[slice, slice]:
        return extent_of(self.mask)

    @cached_property
    def ring(self) -> tuple[tuple[slice, slice], Array]:
        """A part of the picture, and in it the pixels just outside the mask."""
        near = around(self.mask, RING)
        return near, grown(self.mask[near], RING) & ~grown(self.mask[near], 1)

    @cached_property
    def underfoot(self) -> tuple[tuple[slice, slice], Array]:
        """Likewise, the mask's lowest pixels and those round them."""
        (rows, columns), height = around(self.mask, RING), self.extent[0].stop - self.extent[0].start
        near = slice(self.extent[0].stop - 1 - height // 6, rows.stop), columns
        return near, grown(self.mask[near], RING)

    @cached_property
    def _bits(self) -> int:
        return int.from_bytes(np.packbits(self.mask).tobytes())

    def shared_with(self, other: "Proposal") -> int:
        apart = any(a.stop <= b.start or b.stop <= a.start for a, b in zip(self.extent, other.extent, strict=True))
        return 0 if apart else (self._bits & other._bits).bit_count()

    def overlaps(self, other: "Proposal") -> bool:
        return self.shared_with(other) > OVERLAP * min(self.area, other.area)

    def is_most_of(self, other: "Proposal") -> bool:
        return self.shared_with(other) > MOST * other.area

    def is_same_as(self, other: "Proposal") -> bool:
        return self.shared_with(other) * (1 + SAME) >= SAME * (self.area + other.area)


class Proposer:
    def __init__(self, picture: Array, change: Change, bench: Workbench) -> None:
        bench.report("Cutting out objects", 0)
        self._picture, self._change, self._bench = picture, change, bench
        self._segmenter = Segmenter(picture, bench)

    def everywhere(self, detections: Sequence[Detection]) -> list[Proposal]:
        """The best first."""
        changed = self._change.amount > LEAST_CHANGE
        segments = self._segmenter.in_boxes(np.array([each.box for each in detections[:MOST_BOXES]]).reshape(-1, 4))
        # First the whole of what changed is covered, and then the parts of each thing, where others may be hiding.
        uncovered, undivided = changed.copy(), changed & ~ndimage.binary_erosion(self._change.edges)
        for done in range(ROUNDS):
            self._bench.report("Cutting out objects", done / ROUNDS)
            covering = deepest_points(uncovered, POINTS_PER_ROUND) if done < COVERING_ROUNDS else []
            points = np.array(covering or deepest_points(undivided, POINTS_PER_ROUND)).reshape(-1, 2)
            for (x, y), guesses in zip(points, self._segmenter.at_points(points + 0.5), strict=True):
                best = max(guesses, key=lambda guess: guess.quality)
                least = min(guesses, key=lambda g: (g.quality < best.quality - 0.25, np.count_nonzero(g.mask)))
                for region, guess in ((uncovered, best), (undivided, least)):
                    region &= ~guess.mask
                    region[max(y - 4, 0) : y + 5, max(x - 4, 0) : x + 5] = False
                segments += guesses
        proposals = self._judged(segments, LEAST_QUALITY)
        # A point on something boldly patterned gets only a patch of the pattern, where a box gets the whole.
        boxes = group_boxes(self._change.features, changed)
        known = np.array([box_of_mask(each.mask) for each in proposals if each.quality > 0.6]).reshape(-1, 4)
        boxes = boxes[box_overlaps(boxes, known).max(axis=1, initial=0) < 0.7][:MOST_GROUPS]
        proposals += self._judged(self._segmenter.in_boxes(boxes), LEAST_QUALITY)
        return _distinct(proposals)[:MOST_PROPOSALS]

    def within(self, region: Array, known: Sequence[Proposal]) -> list[Proposal]:
        """Small things in part of the picture, which are not among those known."""
        waiting, found = spots(self._picture, region & (self._change.amount > LEAST_CHANGE)), list[Proposal]()
        taken = [each.mask for each in known if each.area < LARGEST_SPOT / 4]
        for done in range(SPOT_ROUNDS):
            self._bench.report("Looking for small objects", done / SPOT_ROUNDS)
            for mask in taken:
                waiting = waiting[~mask[waiting[:, 1], waiting[:, 0]]]
            points, waiting = waiting[:POINTS_PER_ROUND], waiting[POINTS_PER_ROUND:]
            guesses = [guess for guesses in self._segmenter.at_points(points + 0.5) for guess in guesses]
            new = self._judged((g for g in guesses if np.count_nonzero(g.mask) < LARGEST_SPOT), LEAST_SMALL_QUALITY)
            found += new
            taken = [each.mask for each in new if each.area < LARGEST_SPOT / 8 and each.quality > 0.6]
        return [each for each in _distinct(found) if not any(map(each.is_same_as, known))]

    def _judged(self, segments: Iterable[Segment], least_quality: float) -> list[Proposal]:
        proposals = []
        for segment in segments:
            if segment.quality < least_quality or np.count_nonzero(segment.mask) < LEAST_PIXELS:
                continue
            near = around(segment.mask, 1)
            change, mask = self._change.cropped(near), np.zeros_like(segment.mask)
            amount = float(change.amount[segment.mask[near]].mean())
            if amount < FAINTEST_CHANGE:
                continue
            mask[near] = kept = _without_specks(segment.mask[near], change)
            outlined = change.outlines(kept) if np.count_nonzero(kept) >= LEAST_PIXELS else 0.0
            quality = segment.quality * (min(amount / LEAST_CHANGE, 1) * outlined) ** 0.5
            doubtful = quality < least_quality or (quality < BEYOND_DOUBT and change.is_bare(kept))
            if outlined >= LEAST_OUTLINED and not doubtful:
                proposals.append(Proposal(mask, quality))
        return proposals


def _distinct(proposals: list[Proposal]) -> list[Proposal]:
    """The best of each set of near copies, with their votes."""
    votes: dict[Proposal, int] = {}
    for each in sorted(proposals, key=lambda proposal: -proposal.quality):
        first = next(filter(each.is_same_as, votes), each)
        votes[first] = votes.get(first, 0) + 1
    return [replace(each, votes=count) for each, count in votes.items()]


def _without_specks(mask: Array, change: Change) -> Array:
    """Drops islands that are tiny, or whose border follows no new edge."""
    labels, count = ndimage.label(mask, np.ones((3, 3)))
    if count == 1:
        return mask
    areas, border = np.bincount(labels[mask]), mask & ~shrunk(mask, 1)
    outlined = np.bincount(labels[border], change.edges[border] - LEAST_OUTLINED, count + 1) > 0
    return ((areas >= 0.02 * areas.max()) & outlined)[labels]
