"""One action in each of many fights: `rules.steps` and `Attack.exchange`, in arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from scathe.odds.arrays import NOTHING, Bools, Floats, Ints, at, either, groups, least, most
from scathe.odds.blows import REFUSED, UNCHANGED
from scathe.odds.fighters import Branches, Chance
from scathe.odds.scripts import ATTACKED, REFUSAL, SceneKey, Scripts, Step
from scathe.odds.stages import Stages


class Phase(NamedTuple):
    """What is read from before a simultaneous phase, in the fights that are in one."""

    holds: Bools
    actor: Ints  # a condition; elsewhere 0
    target: Ints
    bond: Ints


class Setting(NamedTuple):
    """What stays the same throughout an action, for each of the fights. None means: nowhere."""

    ids: Ints  # by row
    actors: Ints
    targets: Ints
    round: Ints
    is_alone: Bools | None  # one fighter has both roles
    phase: Phase | None
    # The paired schedule.
    exchanged: Ints | None
    opponents: Ints | None


@dataclass(slots=True)
class Paths:
    """Actions under way. For exact odds, each has a chance."""

    node: Ints
    actor: Ints
    target: Ints
    bond: Ints
    marks: Ints
    origin: Ints | None = None  # the fight in which each began, unless they are still in order
    chance: Floats | None = None

    def at(self, places: Ints | None) -> Self:
        if places is None:
            return self
        parts = self.node, self.actor, self.target, self.bond, self.marks
        node, actor, target, bond, marks = [part.take(places) for part in parts]
        origin = places if self.origin is None else self.origin.take(places)
        chance = None if self.chance is None else self.chance.take(places)
        return type(self)(node, actor, target, bond, marks, origin, chance)

    def forked(self, branches: Branches) -> Self:
        if branches.chances is None:
            return self
        paths = self.at(branches.places)
        paths.chance = branches.chances * (1 if paths.chance is None else paths.chance)
        return paths

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        if len(parts) == 1:
            return parts[0]
        arrays = [(p.node, p.actor, p.target, p.bond, p.marks, p.origin) for p in parts]
        node, actor, target, bond, marks, origin = map(np.concatenate, zip(*arrays, strict=True))
        chance = None
        if any(part.chance is not None for part in parts):
            chances = [np.ones(len(p.node)) if p.chance is None else p.chance for p in parts]
            chance = np.concatenate(chances)
        return cls(node, actor, target, bond, marks, origin, chance)


class Performance:
    def __init__(self, stages: Stages, scripts: Scripts, chance: Chance, setting: Setting) -> None:
        self._stages, self._scripts, self._chance, self._setting = stages, scripts, chance, setting

    def run(self, paths: Paths) -> Paths:
        """Until each path is at a node that ends the action. A blow is the dearest step, so
        those who come to one wait for the others."""
        going, striking, ended = [paths], list[Paths](), list[Paths]()
        while going or striking:
            if not going:
                going, striking = self._blow(Paths.joined(striking)), []
            paths = going.pop()
            for step, places in groups(self._scripts.nodes.step.take(paths.node)):
                if step in (Step.END, Step.BLOW):
                    (ended if step == Step.END else striking).append(paths.at(places))
                else:
                    going.append(self._take(step, paths.at(places)))
        return Paths.joined(ended or [paths])

    def _take(self, step: int, paths: Paths) -> Paths:
        setting, scripts = self._setting, self._scripts
        match step:
            case Step.ACTOR | Step.TARGET:
                return self._own(paths, step == Step.ACTOR)
            case Step.READ_ACTOR | Step.READ_TARGET:
                return self._read(paths, step == Step.READ_ACTOR)
            case Step.SCENE:
                return self._scene(paths)
            case Step.BOND:
                answer = paths.bond
            case Step.TARGET_ID:
                answer = setting.ids.take(at(setting.targets, paths.origin))
            case Step.EXCHANGED if setting.exchanged is not None:
                answer = at(setting.exchanged, paths.origin)
            case _:
                answer = 0 * paths.node
        if step == Step.REBIND:
            paths.bond = scripts.nodes.argument.take(paths.node)
        paths.node = scripts.after(paths.node, answer)
        return paths

    def _as_read(self, paths: Paths) -> tuple[Ints, Ints, Ints]:
        """The actor, the target and the bond."""
        if not (phase := self._setting.phase):
            return paths.actor, paths.target, paths.bond
        as_read, origin, bond = self._stages.as_read, paths.origin, paths.bond
        if len(self._stages.bonds.values) > 1:
            bond = either(at(phase.holds, origin), at(phase.bond, origin), bond)
        actor = as_read(at(phase.actor, origin), paths.actor)
        return actor, as_read(at(phase.target, origin), paths.target), bond

    def _read(self, paths: Paths, is_actor: bool) -> Paths:
        fighters = paths.actor if is_actor else paths.target
        if phase := self._setting.phase:
            earlier = at(phase.actor if is_actor else phase.target, paths.origin)
            fighters = self._stages.as_read(earlier, fighters)
        branches, onward = self._scripts.own(self._chance, paths.node, fighters)
        paths = paths.forked(branches)
        paths.node = onward
        return paths

    def _own(self, paths: Paths, is_actor: bool) -> Paths:
        fighters = paths.actor if is_actor else paths.target
        branches, onward = self._scripts.own(self._chance, paths.node, fighters)
        paths, changed = paths.forked(branches), branches.outcomes
        paths.node = onward
        other = paths.target if is_actor else paths.actor
        if self._setting.is_alone is not None:
            other = either(at(self._setting.is_alone, paths.origin), changed, other)
        paths.actor, paths.target = (changed, other) if is_actor else (other, changed)
        return paths

    def _prepared(self, paths: Paths) -> tuple[Ints, Ints, Ints]:
        """The bond, the strike and the guard."""
        blows, nodes, opponents = self._stages.blows, self._scripts.nodes, self._setting.opponents
        actor, target, bond = self._as_read(paths)
        attack = nodes.attack.take(paths.node) if len(blows.attacks) > 1 else 0
        among = 1 if opponents is None else at(opponents, paths.origin)
        strike = blows.strike(nodes.argument.take(paths.node), actor)
        return bond, strike, blows.guard(attack, among, target)

    def _open(self, paths: Paths) -> tuple[Paths, list[Paths]]:
        """Those who lead after the openings that are due, and those who must wait."""
        stages = self._stages
        is_new = stages.bonds.lead.take(paths.bond) == 0
        if not len(new := is_new.nonzero()[0]):
            return paths, []
        engaged, meeting = paths.at((~is_new).nonzero()[0]), paths.at(new)
        _, strike, guard = self._prepared(meeting)
        branches = self._chance(stages.blows.opening, meeting.bond, strike, guard)
        meeting = meeting.forked(branches)
        meeting.bond, is_lost = branches.outcomes, stages.bonds.lead.take(branches.outcomes) < 0
        waiting = meeting.at(is_lost.nonzero()[0])
        waiting.node = self._scripts.after(waiting.node, 0 * waiting.node)
        return Paths.joined([engaged, meeting.at((~is_lost).nonzero()[0])]), [waiting]

    def _blow(self, paths: Paths) -> list[Paths]:
        blows, waiting = self._stages.blows, list[Paths]()
        if any(attack.opening for attack in blows.attacks.values):
            paths, waiting = self._open(paths)
        branches = blows.resolve(self._chance, *self._prepared(paths))
        paths, result, results = paths.forked(branches), branches.outcomes, blows.results
        if most(results.bond) != UNCHANGED:
            bond = results.bond.take(result)
            changing = (bond != UNCHANGED).nonzero()[0]
            attack = self._scripts.nodes.attack.take(paths.node.take(changing))
            paths.bond, was = paths.bond.copy(), paths.bond.take(changing)
            paths.bond[changing] = blows.rebind(attack, was, bond.take(changing))
        paths.marks = paths.marks + (ATTACKED + results.is_hit).take(result)
        paths.node = self._scripts.after(paths.node, results.outcome.take(result))
        if least(result) == REFUSED:
            paths.node[result == REFUSED] = REFUSAL
        for is_actor, impacts in enumerate((results.on_target, results.on_actor)):
            if most(impacts) != NOTHING:
                paths, places = self._suffered(paths, impacts.take(result), is_actor)
                result = at(result, places)
        return [paths, *waiting]

    def _suffered(self, paths: Paths, impacts: Ints, is_actor: int) -> tuple[Paths, Ints | None]:
        """With the place that each path had before, if some have forked."""
        stages, fighters = self._stages, (paths.actor if is_actor else paths.target).copy()
        struck, before = (impacts != NOTHING).nonzero()[0], None
        impacts = impacts.take(struck)
        while len(struck):
            first, impacts = stages.blows.impacts.split(impacts)
            branches, _ = stages.suffer(self._chance, first, fighters.take(struck))
            if branches.places is not None and branches.chances is not None:
                spared = np.delete(np.arange(len(fighters)), struck)
                places = np.concatenate([spared, struck.take(branches.places)])
                chances = np.concatenate([np.ones(len(spared)), branches.chances])
                paths, fighters = paths.forked(Branches(places, places, chances)), fighters[places]
                struck, impacts = np.arange(len(spared), len(places)), impacts[branches.places]
                before = places if before is None else before.take(places)
            fighters[struck] = branches.outcomes
            more = (impacts != NOTHING).nonzero()[0]
            struck, impacts = struck.take(more), impacts.take(more)
        paths.actor, paths.target = (
            (fighters, paths.target) if is_actor else (paths.actor, fighters)
        )
        return paths, before

    def _scene(self, paths: Paths) -> Paths:
        setting, scripts, origin = self._setting, self._scripts, paths.origin
        none, (actor, target, bond) = 0 * paths.node, self._as_read(paths)
        key = SceneKey(
            paths.node,
            paths.actor,
            paths.target,
            earlier_actor=actor,
            earlier_target=target,
            bond=paths.bond,
            earlier_bond=bond,
            actor_id=setting.ids.take(at(setting.actors, origin)),
            target_id=setting.ids.take(at(setting.targets, origin)),
            exchanged=none if setting.exchanged is None else at(setting.exchanged, origin),
            opponents=none + 1 if setting.opponents is None else at(setting.opponents, origin),
            round=at(setting.round, origin),
        )
        branches = self._chance(scripts.scene, scripts.scene_keys(np.array(key)))
        paths, found = paths.forked(branches), [c[branches.outcomes] for c in scripts.scenes]
        paths.node, paths.actor, paths.target, paths.bond, paths.marks = found
        return paths
