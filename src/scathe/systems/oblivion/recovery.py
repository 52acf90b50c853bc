"""Time: dying by the minute, mental rest by the hour, and wounds by the day."""

from msgspec.structs import replace

from scathe.dice import READING, WRITTEN, Dice, Roll, Sum, house, tally, written
from scathe.rules import DAY, HOUR, MINUTE, Aftermath, Flag, Record, Recovery, Span, State, Whole
from scathe.systems.oblivion import rolls
from scathe.systems.oblivion.condition import Fighter, bearable_overflow, overflow, penalty, state
from scathe.systems.oblivion.harm import note_death, with_boxes
from scathe.systems.oblivion.pools import Pool, attentive, wounds
from scathe.systems.oblivion.treatments import (
    Treatment,
    boxes_healed,
    healed,
    hospital,
    medicine,
    needed_to_stabilise,
    needed_to_treat,
    stabilised,
)
from scathe.text import Text


class Care(Record):
    resting = Flag(
        "Resting", "rest", "Ruhe", "repos", default=True,
        help=Text("Without rest, only treatment heals, and only the unconscious recover."),
    )  # fmt: skip
    hospital = Treatment.hospital
    healer_dice = Whole(
        "Dice of a hired healer", "Heilerwürfel", "dés du soigneur", least=0, most=50, default=0,
        help=Text("Attention and Medicine of a healer who is not in the campaign."),
    )  # fmt: skip


def natural_healing(patient: Fighter) -> tuple[Pool, int]:
    """The dice of an untreated day, and the successes needed."""
    needed = max(patient.options.natural_successes, needed_to_treat(patient))
    lost = [wounds(patient)] if patient.options.natural_healing == "written" else []
    constitution = written("Constitution × 2", 2 * patient.profile.constitution)
    label = Text("Dice for natural healing ({needed} needed)", needed=needed)
    return Pool(
        label,
        tally(constitution, *lost, *patient.modifiers(rolls.HEALING.name)),
        patient.options.die,
    ), needed


def elapse(fighter: Fighter, span: Span[Care], dice: Dice) -> Fighter:
    condition = fighter.condition
    if not (condition.physical or condition.mental or condition.treated):
        return fighter
    return _Sickbed(fighter, span, dice).run()


def next_change(patient: Fighter, span: Span[Care]) -> int | None:
    running = _clocks(patient, span, span.healer)
    if "mended" in running:
        pool, needed = natural_healing(patient)
        if patient.options.most_successes(pool.dice) < needed:
            del running["mended"]
    return min(_waits(patient, running), default=None)


def _clocks(patient: Fighter, span: Span[Care], healer: Fighter | None) -> dict[str, int]:
    """The condition's clocks that run now, each with the seconds after which it strikes."""
    condition, now = patient.condition, state(patient)
    rests = now is not State.OK or (span.care.resting and not span.fighting)
    running = (
        {"rested": patient.options.mental_rest_hours * HOUR} if rests and condition.mental else {}
    )
    if now is State.DYING:
        running["bled"] = MINUTE
    elif _awaits_treatment(patient, span):
        skill = _skill(healer, span.care)
        if skill is not None and patient.options.most_successes(skill) >= needed_to_treat(patient):
            running["tended"] = HOUR
        elif rests:  # a healer who cannot succeed leaves the wound to heal by itself
            running["mended"] = DAY
    return running


def _awaits_treatment(patient: Fighter, span: Span[Care]) -> bool:
    return bool(patient.condition.physical) and not (patient.condition.treated or span.fighting)


def _waits(patient: Fighter, running: dict[str, int]) -> list[int]:
    condition = patient.condition
    waits = [length - getattr(condition, clock) % length for clock, length in running.items()]
    return [*waits, condition.treated] if condition.treated else waits


def _skill(healer: Fighter | None, care: Care) -> Sum | None:
    """The Medicine dice of whoever tends the patient: the better, if one is hired as well."""
    skills = []
    if healer is not None and state(healer) is State.OK:
        skills.append(tally(attentive(healer, "medicine"), hospital(care.hospital)))
    if care.healer_dice:
        skills.append(tally(house("healer", care.healer_dice), hospital(care.hospital)))
    return max(skills, default=None)


class _Sickbed:
    """One patient through one span, from each moment at which something happens to the next."""

    def __init__(self, patient: Fighter, span: Span[Care], dice: Dice) -> None:
        self.patient, self.span, self.dice = patient, span, dice
        self.is_own_healer = span.healer is patient
        self.passed = 0
        self.shown: tuple[Pool, Roll] | None = None
        self.despaired: set[Text] = set()

    def run(self) -> Fighter:
        before = self.patient
        while self.passed < self.span.seconds and state(self.patient) is not State.DEAD:
            running = self._running()
            waits = _waits(self.patient, running)
            self._advance(min([self.span.seconds - self.passed, *waits]), running)
        if recovered := before.condition.mental - self.patient.condition.mental:
            self.dice.note(WRITTEN, "{target} recovers {n} mental {n:box|boxes}.", n=recovered)
        return self.patient

    def _running(self) -> dict[str, int]:
        running = _clocks(self.patient, self.span, self._healer())
        is_untreated = running.keys().isdisjoint(("bled", "tended"))
        is_passed_over = is_untreated and _awaits_treatment(self.patient, self.span)
        if is_passed_over and (skill := self._skill()) is not None:
            self._despair(Text("Treatment"), skill, needed_to_treat(self.patient))
        return running

    def _advance(self, step: int, running: dict[str, int]) -> None:
        condition, was = self.patient.condition, state(self.patient)
        clocks = {name: (getattr(condition, name) + step) % running[name] for name in running}
        self.patient = self.patient.with_condition(
            **clocks, treated=max(0, condition.treated - step)
        )
        self.passed += step
        events = {
            "rested": self._rest,
            "bled": self._bleed,
            "tended": self._treat,
            "mended": self._mend,
        }
        for name, seconds in clocks.items():
            if seconds == 0:
                events[name]()
        if was is not State.OK and state(self.patient) is State.OK:
            self.dice.note(READING, "{target} comes round.")

    def _healer(self) -> Fighter | None:
        return self.patient if self.is_own_healer else self.span.healer

    def _skill(self) -> Sum | None:
        return _skill(self._healer(), self.span.care)

    def _rest(self) -> None:
        condition = self.patient.condition
        mental = min(condition.mental, self.patient.options.monitor_boxes) - 1
        self.patient = with_boxes(self.patient, condition.physical, mental)

    def _bleed(self) -> None:
        """A healer has one try in each minute, before its box is marked."""
        if (skill := self._skill()) is not None:
            needed = needed_to_stabilise(self.patient)
            if self.patient.options.most_successes(skill) < needed:
                self._despair(Text("First aid"), skill, needed)
            else:
                self.patient = stabilised(self.patient, skill, self.dice)
        if self.patient.condition.stable:
            return
        patient = self.patient.with_condition(physical=self.patient.condition.physical + 1)
        is_dead = overflow(patient) > bearable_overflow(patient)
        if is_dead:
            note_death(patient, self.dice)
        else:
            self.dice.note(
                WRITTEN, "Another minute: {target} has an overflow of {n}.", n=overflow(patient)
            )
        self.patient = patient.with_condition(dead=is_dead)

    def _treat(self) -> None:
        skill, needed = self._skill(), needed_to_treat(self.patient)
        assert skill is not None
        self._heal(medicine(skill, self.patient.options.die, needed), rolls.MEDICINE, needed)
        self.patient = self.patient.with_condition(treated=DAY - HOUR, mended=0)

    def _mend(self) -> None:
        pool, needed = natural_healing(self.patient)
        if self.patient.options.most_successes(pool.dice) < needed:
            self._despair(Text("Natural healing"), pool.dice, needed)
        else:
            self._heal(pool, rolls.HEALING, needed)

    def _heal(self, pool: Pool, roll: Roll, needed: int) -> None:
        """A line for each day's roll, and the dice are added up only when they change."""
        if self.shown != (pool, roll):
            self.shown = pool, roll
            self.dice.show(pool.label, pool.dice, roll.by)
        day = (self.span.start + self.passed - 1) // DAY + 1
        dated = replace(roll, label=Text("{roll}, day {day}", roll=roll.label, day=day))
        successes = self.dice.successes(dated, pool.dice, die=pool.die)
        if boxes := boxes_healed(self.patient, successes, needed):
            self.dice.note(WRITTEN, "{target} heals {n} physical {n:box|boxes}.", n=boxes)
            self.patient = healed(self.patient, boxes)

    def _despair(self, what: Text, dice: int, needed: int) -> None:
        if what not in self.despaired:
            self.despaired.add(what)
            self.dice.note(
                WRITTEN,
                "{what} cannot succeed for {target}: {n} {n:die|dice}, and {needed} needed.",
                what=what,
                n=max(0, int(dice)),
                needed=needed,
            )


def _medicine_dice(healer: Fighter) -> int | None:
    return attentive(healer, "medicine") if healer.profile.has("attention") else None


AFTERMATH = Aftermath(
    help=Text(
        "Whoever stands and has the most dice in Medicine tries each minute to stabilise each of "
        "the dying, and then treats everybody once a day."
    ),
    skill=_medicine_dice,
    may_die=lambda fighter: state(fighter) is State.DYING,
    treatments={"stabilise": ""},
)
RECOVERY = Recovery(
    elapse=elapse, care=Care, next_change=next_change, handicap=penalty, aftermath=AFTERMATH
)
