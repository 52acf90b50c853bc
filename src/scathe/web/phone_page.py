"""A phone's page, and the forms on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from scathe.play import player_commands, players
from scathe.play.campaign import Campaign, Member
from scathe.render.language import Language
from scathe.rules import Action, Kind, State
from scathe.text import Text
from scathe.web.fields import Field, fields
from scathe.web.pages import render
from scathe.web.pending.view import Known
from scathe.web.pending.waiting import defence_fields


@dataclass(frozen=True, slots=True)
class Target:
    name: str
    health: Text
    is_likely: bool  # the others are folded away
    is_chosen: bool


@dataclass(frozen=True, slots=True)
class PhoneForm:
    id: str
    label: Text
    help: Text | None
    targets: tuple[Target, ...]
    fields: tuple[Field, ...]
    may_roll: bool
    is_judged: bool
    further: int  # how many targets it may have beside the first


def phone_form(known: Known, hero: Member, action: Action) -> PhoneForm:
    seen = known.seen
    among = player_commands.targets(seen, hero, action) if action.targeted else []
    names = player_commands.own_keys(seen, hero, action, None)
    scene = player_commands.scene_with_stand_in(seen, hero, among[0] if among else hero)
    own = tuple(f for f in fields(action.details, "details", None, scene) if f.key.name in names)
    targets = _targets(seen, hero, action, among, known.last_target(hero))
    may_roll = player_commands.may_roll(seen, hero, action)
    is_judged = action.id in seen.system.players.judged
    return PhoneForm(
        action.id,
        action.label,
        action.help,
        targets,
        own,
        may_roll,
        is_judged,
        action.most_targets - 1,
    )


def _targets(
    seen: Campaign, hero: Member, action: Action, among: Sequence[Member], last: int | None
) -> tuple[Target, ...]:
    def is_likely(member: Member) -> bool:
        is_friend = player_commands.are_friends(hero, member)
        if action.kind is Kind.TREATMENT:
            return is_friend
        return not is_friend and seen.state(member) is State.OK

    likely = [member.id for member in among if is_likely(member)]
    is_led = any(seen.position.opponents(hero.id).values())
    chosen = last if last in likely and not is_led else next(iter(likely), None)
    return tuple(
        Target(m.name, players.health_of(seen, m), m.id in likely, m.id == chosen) for m in among
    )


class PhonePages:
    """Of one reading of the campaign. Each view of it is drawn once."""

    def __init__(self, known: Known) -> None:
        self.known, self.view = known, cache(self._view)
        self._attack = cache(self._attack_form)

    def _attack_form(self, identity: str | None) -> PhoneForm | None:
        hero, own = self.known.hero(identity), self.known.of_hero(identity)
        if not (hero and own and own.controls):
            return None
        return phone_form(self.known, hero, self.known.campaign.system.action("attack"))

    def _view(self, identity: str | None, code: str) -> str:
        known, hero = self.known, self.known.hero(identity)
        prompted = known.prompt(hero) if hero else None
        return render(
            "parts/phone.html",
            Language(code, known.campaign.system, known.campaign.options),
            scene=known.scene,
            news=known.news,
            own=known.of_hero(identity),
            revision=known.revision(hero),
            attack=self._attack(identity),
            own_dice=bool(hero and hero.identity.real_dice),
            has_outlook=known.campaign.system.players.as_known is not None,
            defence_fields=defence_fields(known.seen, prompted[1]) if prompted else (),
        )
