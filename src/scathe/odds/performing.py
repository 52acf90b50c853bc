"""One action in each of many fights: `rules.steps` and `Attack.exchange`, in arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from scathe.odds.arrays import Bools, Floats, Ints, groups, where
from scathe.odds.fighters import Branches, Chance
from scathe.odds.scripts import ATTACKED, REFUSAL, SceneKey, Scripts, Step
from scathe.odds.stages import NOTHING, REFUSED, UNCHANGED, Stages


class Setting(NamedTuple):
    """What stays the same throughout an action, for each of the fights. None means: nowhere."""

    actor_ids: Ints
    target_ids: Ints
    round: Ints
    is_alone: Bools | None  # one fighter has both roles
    # A simultaneous phase, and the fighters and the bond as they are read in it.
    in_phase: Bools | None
    earlier: tuple[Ints, Ints, Ints]
    # The paired schedule.
    exchanged: Ints | None
    opponents: Ints | None


@dataclass(slots=True)
class Paths:
    """Actions under way. Each began in the fight at `origin`, and for exact odds has a chance."""

    origin: Ints
    node: Ints
    actor: Ints
    target: Ints
    bond: Ints
    marks: Ints
    chance: Floats | None

    def at(self, places: Ints | None) -> Self:
        if places is None:
            return self
        parts = self.origin, self.node, self.actor, self.target, self.bond, self.marks
        origin, node, actor, target, bond, marks = (part.take(places) for part in parts)
        chance = None if self.chance is None else self.chance.take(places)
        return type(self)(origin, node, actor, target, bond, marks, chance)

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
        arrays = ((p.origin, p.node, p.actor, p.target, p.bond, p.marks) for p in parts)
        origin, node, actor, target, bond, marks = map(np.concatenate, zip(*arrays, strict=True))
        chance = None
        if any(part.chance is not None for part in parts):
            chances = [np.ones(len(p.node)) if p.chance is None else p.chance for p in parts]
            chance = np.concatenate(chances)
        return cls(origin, node, actor, target, bond, marks, chance)


class Performance:
    def __init__(self, stages: Stages, scripts: Scripts, chance: Chance, setting: Setting) -> None:
        self._stages, self._scripts, self._chance, self._setting = stages, scripts, chance, setting

    def run(self, paths: Paths) -> Paths:
        """Until each path is at a node that ends the action."""
        going, ended = [paths], []
        while going:
            paths = going.pop()
            for step, places in groups(self._scripts.nodes.step.take(paths.node)):
                if step == Step.END:
                    ended.append(paths.at(places))
                else:
                    going += self._take(Step(step), paths.at(places))
        return Paths.joined(ended or [paths])

    def _take(self, step: Step, paths: Paths) -> list[Paths]:
        setting, scripts = self._setting, self._scripts
        match step:
            case Step.ACTOR | Step.TARGET:
                return [self._own(paths, step is Step.ACTOR)]
            case Step.BLOW:
                return self._blow(paths)
            case Step.SCENE:
                return [self._scene(paths)]
            case Step.BOND:
                answer = paths.bond
            case Step.TARGET_ID:
                answer = setting.target_ids.take(paths.origin)
            case Step.EXCHANGED if setting.exchanged is not None:
                answer = setting.exchanged.take(paths.origin)
            case _:
                answer = np.zeros_like(paths.node)
        if step is Step.REBIND:
            paths.bond = scripts.nodes.argument.take(paths.node)
        paths.node = scripts.after(paths.node, answer)
        return [paths]

    def _as_read(self, paths: Paths, role: int) -> Ints:
        """The actor (0), the target (1) or the bond (2)."""
        now, setting = (paths.actor, paths.target, paths.bond)[role], self._setting
        if setting.in_phase is None:
            return now
        earlier = setting.earlier[role].take(paths.origin)
        places = where(setting.in_phase.take(paths.origin) & (earlier != now))
        read, earlier = now.copy(), earlier[places]
        read[places] = earlier if role == 2 else self._stages.as_read(earlier, now[places])
        return read

    def _own(self, paths: Paths, is_actor: bool) -> Paths:
        scripts, now = self._scripts, paths.actor if is_actor else paths.target
        keys, read = 2 * paths.node, self._as_read(paths, not is_actor)
        if read is not now:
            places = where(read != now)
            keys[places] = scripts.in_phase(
                paths.node[places], self._stages.fighters.body[read[places]]
            )
        branches, onward = scripts.own(self._chance, keys, now)
        paths, changed = paths.forked(branches), branches.outcomes
        paths.node = onward
        other = paths.target if is_actor else paths.actor
        if self._setting.is_alone is not None:
            other = np.where(self._setting.is_alone.take(paths.origin), changed, other)
        paths.actor, paths.target = (changed, other) if is_actor else (other, changed)
        return paths

    def _prepared(self, paths: Paths) -> tuple[Ints, Ints]:
        stages, nodes, opponents = self._stages, self._scripts.nodes, self._setting.opponents
        among = 1 if opponents is None else opponents.take(paths.origin)
        return (
            stages.strike(nodes.argument.take(paths.node), self._as_read(paths, 0)),
            stages.guard(nodes.attack.take(paths.node), among, self._as_read(paths, 1)),
        )

    def _blow(self, paths: Paths) -> list[Paths]:
        stages, waiting = self._stages, []
        if any(attack.opening for attack in stages.attacks.values):
            is_new = stages.bonds.lead.take(paths.bond) == 0
            if is_new.any():
                engaged, meeting = paths.at(where(~is_new)), paths.at(where(is_new))
                branches = self._chance(stages.opening, *self._prepared(meeting), meeting.bond)
                meeting = meeting.forked(branches)
                meeting.bond, is_lost = branches.outcomes, stages.bonds.lead[branches.outcomes] < 0
                paths, lost = Paths.joined([engaged, meeting.at(where(~is_lost))]), where(is_lost)
                waiting = [meeting.at(lost)]
                waiting[0].node = self._scripts.after(waiting[0].node, 0 * lost)
        branches = self._chance(stages.resolve, *self._prepared(paths), self._as_read(paths, 2))
        paths, result, results = paths.forked(branches), branches.outcomes, stages.results
        bond = results.bond.take(result)
        if len(changing := where(bond != UNCHANGED)):
            attack = self._scripts.nodes.attack[paths.node[changing]]
            paths.bond = paths.bond.copy()
            paths.bond[changing] = stages.rebind(attack, paths.bond[changing], bond[changing])
        paths.marks = paths.marks + (ATTACKED + results.is_hit).take(result)
        paths.node = self._scripts.after(paths.node, results.outcome.take(result))
        paths.node[result == REFUSED] = REFUSAL
        impacts = np.array([results.on_target.take(result), results.on_actor.take(result)])
        for is_actor in (0, 1):
            while len(struck := where(impacts[is_actor] != NOTHING)):
                paths, impacts = self._suffered(paths, impacts, struck, is_actor)
        return [paths, *waiting]

    def _suffered(
        self, paths: Paths, impacts: Ints, struck: Ints, is_actor: int
    ) -> tuple[Paths, Ints]:
        """The first of each list of `impacts`, which have a row for the target and the actor."""
        before, lists = paths.actor if is_actor else paths.target, impacts[is_actor].take(struck)
        first, rest = (part.take(lists) for part in self._stages.lists)
        branches, _ = self._stages.suffer(self._chance, first, before.take(struck))
        if branches.places is None or branches.chances is None:
            after = before.copy()
            after[struck], impacts[is_actor, struck] = branches.outcomes, rest
        else:
            spared = where(impacts[is_actor] == NOTHING)
            impacts[is_actor, struck] = rest
            places = np.concatenate([spared, struck[branches.places]])
            after = np.concatenate([before[spared], branches.outcomes])
            chances = np.concatenate([np.ones(len(spared)), branches.chances])
            paths, impacts = paths.forked(Branches(after, places, chances)), impacts[:, places]
        paths.actor, paths.target = (after, paths.target) if is_actor else (paths.actor, after)
        return paths, impacts

    def _scene(self, paths: Paths) -> Paths:
        setting, scripts, origin = self._setting, self._scripts, paths.origin
        none = np.zeros_like(origin)
        key = SceneKey(
            paths.node,
            paths.actor,
            paths.target,
            earlier_actor=self._as_read(paths, 0),
            earlier_target=self._as_read(paths, 1),
            bond=paths.bond,
            earlier_bond=self._as_read(paths, 2),
            actor_id=setting.actor_ids[origin],
            target_id=setting.target_ids[origin],
            exchanged=none if setting.exchanged is None else setting.exchanged[origin],
            opponents=none + 1 if setting.opponents is None else setting.opponents[origin],
            round=setting.round[origin],
        )
        branches = self._chance(scripts.scene, scripts.scene_keys(np.array(key)))
        paths, found = paths.forked(branches), [c[branches.outcomes] for c in scripts.scenes]
        paths.node, paths.actor, paths.target, paths.bond, paths.marks = found
        return paths
