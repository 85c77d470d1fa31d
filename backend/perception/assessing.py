"""Holds all that is known of each mask, and gives its readings their verdicts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ...addon.core.geometry import Array
from ...addon.core.relations import Box
from ...addon.core.room import Room
from ..models.detect import Detection
from .fit_cues import fit_cues
from .judging import Cues, Verdict, verdicts
from .mask_cues import look_of, nesting_cues, own_cues
from .naming import Namer
from .proposals import Proposal
from .readings import Reading
from .setting_cues import Setting
from .views import View

Judge = Callable[[Proposal, Sequence[Reading], Sequence[Cues]], list[Verdict]]
"""Training passes its own, which also keeps what it is asked."""


def weigh(_proposal: Proposal, _readings: Sequence[Reading], cues: Sequence[Cues]) -> list[Verdict]:
    return verdicts(cues)


@dataclass
class Assessor:
    view: View
    room: Room
    standing: Sequence[Box]
    detections: Sequence[Detection]
    namer: Namer
    judge: Judge
    name_costs: dict[Proposal, Array] = field(default_factory=dict)
    _looks: dict[Proposal, Array] = field(default_factory=dict)
    _cues: dict[Proposal, Cues] = field(default_factory=dict)

    def take_in(self, proposals: Sequence[Proposal]) -> None:
        if not proposals:
            return
        costs, name_cues = self.namer.name([each.mask for each in proposals])
        self.name_costs |= zip(proposals, costs, strict=True)
        self._looks |= {each: look_of(each.mask, self.view) for each in proposals}
        for each, named in zip(proposals, name_cues, strict=True):
            nested = nesting_cues(each, self.name_costs, self._looks)
            self._cues[each] = own_cues(each, self.view, self.detections) | nested | named

    def judged(
        self, proposal: Proposal, readings: Sequence[Reading], chosen: Mapping[Proposal, Reading] | None = None
    ) -> list[Reading]:
        """The best first. `chosen` is what else is believed to be there, once there is such a belief."""
        if not readings:
            return []
        cues = [{**self._cues[proposal], **each} for each in fit_cues(readings, self.view.capture.camera, self.room)]
        if chosen is not None:
            around = Setting(proposal, chosen, self.standing, self._looks, self.view.capture).cues(readings)
            cues = [own | others for own, others in zip(cues, around, strict=True)]
        given = zip(readings, self.judge(proposal, readings, cues), strict=True)
        return sorted((replace(each, verdict=verdict) for each, verdict in given), key=lambda each: -each.verdict.merit)
