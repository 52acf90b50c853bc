"""What the commands that change a campaign share: the dice flags, asking, and the answer."""

import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from scathe.cli.command import (
    FoundKeys,
    KeyFinder,
    assignments,
    campaign_argument,
    option,
    overrule_option,
    seed_option,
    set_option,
)
from scathe.cli.terminal import Terminal
from scathe.dice.entered import Answer, Ask, Question
from scathe.dice.seeded import fresh_seed
from scathe.errors import BadInput, ScatheError
from scathe.play.campaign import Campaign
from scathe.play.log import Command, Entry, Topic
from scathe.play.options import UnderOptions
from scathe.render import wording
from scathe.render.terminal import campaign as drawn
from scathe.render.terminal.layout import glyphs_for
from scathe.rules import Record, System
from scathe.services import serialise
from scathe.services.table import DiceInput, Table
from scathe.text import Text

MOST_CARDS = 4


class CampaignSession:
    """The game master at an open campaign, with the dice as the flags have set them."""

    def __init__(
        self,
        terminal: Terminal,
        path: Path,
        dice_input: DiceInput | None = None,
        options: Mapping[str, object] | None = None,
    ) -> None:
        self.terminal, self.table = terminal, Table(path)
        self._dice_input, self._options = dice_input or DiceInput(), options
        self.campaign = self.table.read().campaign
        self.system = self.campaign.system
        terminal.use(self.system, self.campaign.options)

    def do(self, command: Command) -> None:
        entry = self._commit(UnderOptions(self._options, command) if self._options else command)
        self.terminal.show(*drawn.entry(entry, self.terminal.language))
        self.tell(entry)
        if warning := self.table.store.backup_warning:
            self.terminal.warn(warning)

    def tell(self, entry: Entry) -> None:
        """How things stand after an entry is made, undone or redone."""
        terminal, language, snapshot = self.terminal, self.terminal.language, self.table.read()
        campaign, glyphs = snapshot.campaign, glyphs_for(self.terminal.console)
        if terminal.json:
            terminal.emit(
                {
                    "entry": serialise.entry(entry, language),
                    **serialise.snapshot(snapshot, language),
                }
            )
            return
        changed = [campaign.members.get(report.who.id) for report in entry.reports]
        if entry.topic is not Topic.TIME and len(changed) <= MOST_CARDS:
            terminal.show(*(drawn.card(campaign, m, language, glyphs) for m in changed if m))
        if campaign.fight and _order_of(campaign) != _order_of(self.campaign):
            terminal.show("", *drawn.overview(campaign, language, glyphs))

    def _commit(self, command: Command) -> Entry:
        """Runs the command again for each answer. The file is never locked while one is awaited."""
        dice_input, revision = self._dice_input, None
        if dice_input.seed is None:
            dice_input = replace(dice_input, seed=fresh_seed())
        question: Question | None = None
        while True:
            asked_at = self.table.store.revision()
            try:
                return self.table.do(command, dice_input, revision)
            except Question as asked:
                question, revision, answers = asked, asked_at, dice_input.answers
            except BadInput as fault:
                if question is None or fault.path != (question.roll.name,):
                    raise
                self.terminal.warn(fault.cause)
                answers = dice_input.answers[:-1]
            dice_input = replace(dice_input, answers=(*answers, _ask(self.terminal, question)))


def _order_of(campaign: Campaign) -> object:
    fight = campaign.fight
    return fight and (fight.round, fight.acting, fight.moves, tuple(fight.lots))


def _ask(terminal: Terminal, question: Question) -> Answer:
    language, names = terminal.language, list(question.choices)
    what = " · ".join(filter(None, (question.person.name, language(question.roll.label))))
    if names:
        terminal.aside.print(drawn.working(question.steps, language))
        for number, label in enumerate(question.choices.values(), 1):
            terminal.aside.print(f"  {number}  {language(label)}")
        how = language.say("Enter takes {number}", number=names.index(question.tactic) + 1)
    else:
        how = language.say("{a}; {b}", a=wording.prompt(question), b=Text("Enter rolls for you"))
    terminal.aside.print(f"{what}, {how} > ", end="", soft_wrap=True)
    if not (line := sys.stdin.readline()):
        terminal.aside.print()
        raise BadInput("no answer was given").at(what)
    words = line.strip()
    if names and words in map(str, range(1, len(names) + 1)):
        words = names[int(words) - 1]
    return Answer(question.roll.name, words, question.person.id)


def with_campaign_session(function: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the campaign argument, the dice flags and a `CampaignSession`."""

    @wraps(function)
    def run(
        terminal: Terminal,
        campaign: Path,
        roll: Sequence[str],
        ask: bool,
        seed: int | None,
        overrule: bool,
        options: Mapping[str, object],
        **others: Any,
    ) -> None:
        is_attended = sys.stdin is not None and sys.stdin.isatty() and not terminal.json
        whom: Ask = "everybody" if ask else "real-dice" if is_attended else "nobody"
        dice_input = DiceInput(seed, assignments(roll), ask=whom, overrule=overrule)
        function(CampaignSession(terminal, campaign, dice_input, options), **others)

    flags = [
        campaign_argument,
        option(
            "--roll",
            multiple=True,
            metavar="[FIGHTER:]NAME=VALUE",
            about=Text(
                "A real roll: its faces (4,2), their sum (=6), or a pool's successes. Repeatable."
            ),
        ),
        option("--ask", is_flag=True, about=Text("Ask for each roll as the rule needs it.")),
        seed_option,
        overrule_option,
        set_option,
    ]
    for add in reversed(flags):
        add(run)
    return run


def campaign_keys(
    choose: Callable[[System, Sequence[str]], Sequence[type[Record]]],
) -> KeyFinder:
    """For the help of a command: the records behind its flags, once a campaign is named."""

    def find(words: Sequence[str]) -> FoundKeys:
        with suppress(ScatheError, IndexError):
            campaign = Table(Path(words[0])).read().campaign
            return campaign.system, campaign.options, choose(campaign.system, words[1:])
        return None

    return find
