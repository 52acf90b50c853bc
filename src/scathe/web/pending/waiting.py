"""The pending actions as the game master sees them."""

from collections.abc import Sequence
from dataclasses import dataclass
from zlib import crc32

import msgspec

from scathe.dice.steps import Step
from scathe.errors import ScatheError
from scathe.play import player_commands
from scathe.play.acting import Act, scene_of
from scathe.play.campaign import Campaign
from scathe.play.shared_dice import DEFENCE, INITIATIVES, Prompt
from scathe.rules import Flag, OneOf, Record
from scathe.text import Text
from scathe.web.fields import Field, fields
from scathe.web.pending.queue import Queue, Stage, Waiting
from scathe.web.pending.view import Asked, asked, title


@dataclass(frozen=True, slots=True)
class Awaited:
    who: int
    name: str
    is_on_phone: bool
    asked: Asked
    fields: Sequence[Field]


@dataclass(frozen=True, slots=True)
class Item:
    number: int
    stage: Stage
    title: Text
    details: tuple[Text, ...]
    is_act: bool
    refusal: ScatheError | None
    awaited: Sequence[Awaited]
    steps: Sequence[Step]


def items(queue: Queue) -> list[Item]:
    return [_item(queue.campaign, queue.waiting[number]) for number in sorted(queue.waiting)]


def _item(campaign: Campaign, waiting: Waiting) -> Item:
    command, attempt = waiting.command, waiting.attempt
    awaited = [
        Awaited(
            p.person.id,
            p.person.name,
            p.is_on_phone,
            asked(waiting, p),
            defence_fields(campaign, p),
        )
        for p in attempt.prompts
    ]
    return Item(
        waiting.pending.number,
        waiting.stage,
        _title(campaign, waiting),
        _details(campaign, command) if isinstance(command, Act) else (),
        isinstance(command, Act),
        attempt.refusal,
        awaited,
        attempt.steps,
    )


def _title(campaign: Campaign, waiting: Waiting) -> Text:
    if waiting.pending.is_players or isinstance(waiting.command, Act):
        return title(campaign, waiting)
    if isinstance(waiting.command, INITIATIVES):
        return Text("Initiative")
    return next((p.deed for p in waiting.attempt.prompts if p.deed), Text("Next turn"))


def _details(campaign: Campaign, act: Act) -> tuple[Text, ...]:
    record = campaign.action(act.actor, act.action).details
    try:
        given = record(**act.details)
    except ScatheError:
        return ()
    return tuple(_detail(given, name) for name in given.plain())


def _detail(given: Record, name: str) -> Text:
    key, value = given.keys[name], getattr(given, name)
    if isinstance(key, Flag) and value:
        return key.label
    words = key.choices[value].label if isinstance(key, OneOf) else key.typed(value)
    return Text("{what}: {value}", what=key.label, value=words)


def defence_fields(campaign: Campaign, prompt: Prompt) -> tuple[Field, ...]:
    """The defender's keys besides the defence itself."""
    if prompt.question:
        return ()
    own, names = campaign.members[prompt.person.id], campaign.system.tactic.defender_keys
    drawn = fields(prompt.details, "details", None, scene_of(campaign, own, own))
    return tuple(f for f in drawn if f.key.name in names and f.key.name != DEFENCE)


def lined_up(queue: Queue) -> list[Text]:
    titles = []
    for plain in queue.held.lined_up.values():
        try:
            titles.append(player_commands.title(queue.campaign, msgspec.convert(plain, Act)))
        except ScatheError:
            continue
    return titles


def stamp(queue: Queue) -> str:
    """Differs whenever the game master's panel does; empty while it is."""
    held = queue.held
    if not (held.pending or held.lined_up):
        return ""
    return f"-{crc32(msgspec.json.encode((held.pending, held.lined_up))):x}"
