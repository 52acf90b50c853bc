"""The actions that do not attack: what each does, and then the list with its cost."""

from functools import partial

from msgspec.structs import replace

from scathe.dice import HOUSE, READING, WRITTEN, Dice, tally
from scathe.errors import BadInput
from scathe.rules import (
    Action,
    Bond,
    Choice,
    Flag,
    Kind,
    OneOf,
    Record,
    Then,
    Whole,
    Words,
    quoted,
    situation,
)
from scathe.systems.oblivion import rolls
from scathe.systems.oblivion.condition import (
    Cover,
    Fighter,
    Scene,
    Task,
    initiative,
    is_mounted,
    weapon_in_hand,
)
from scathe.systems.oblivion.costs import Cost, costing, lacks, spend
from scathe.systems.oblivion.cover import take_cover
from scathe.systems.oblivion.options import Options
from scathe.systems.oblivion.order import FULL_COVER, HALF_COVER
from scathe.systems.oblivion.pools import Pool, attentive
from scathe.systems.oblivion.schedule import rank, roll_die
from scathe.systems.oblivion.treatments import Aid
from scathe.text import Text


def _full_defence(scene: Scene, details: Record, dice: Dice) -> Scene:
    options = scene.actor.options
    dice.note(
        options.basis(WRITTEN, Options.full_defence_dice, Options.further_full_defence_dice),
        "Until their next turn, {actor} defends at {dice:+}, wins ties, "
        "and makes each further defence at {further:+}.",
        dice=options.full_defence_dice,
        further=options.further_full_defence_dice,
    )
    return scene.but(actor=scene.actor.with_turn(full_defence=True))


class LongAction(Record):
    task = Words("Task", "Handlung", "tâche", default="")
    actions = Whole(
        "Complex actions needed", "Aktionen", least=1,
        help=Text("Begins a new task. If left out, the task under way goes on."),
    )  # fmt: skip
    pausable = Flag("May be interrupted", "unterbrechbar", "interruptible")
    saved = Whole(
        "Actions saved", "gespart", "gagnées", least=0, default=0,
        help=Text("By a successful test, as the game master decides."),
    )  # fmt: skip


def _long_action(scene: Scene, details: LongAction, dice: Dice) -> Scene:
    task = scene.actor.turn.task
    if task is None or details.has("actions"):
        if not details.has("actions"):
            raise BadInput("say how many complex actions the task takes").under("actions")
        task = Task(details.task, details.actions, details.pausable)
    left, name = max(0, task.left - 1 - details.saved), task.name or Text("Long action")
    if left:
        dice.note(WRITTEN, "{task}: {n} more complex {n:action|actions}.", task=name, n=left)
    else:
        dice.note(WRITTEN, "{task}: done.", task=name)
    actor = spend(scene.actor.with_turn(task=None), Cost.COMPLEX, dice)
    return scene.but(actor=actor.with_turn(task=replace(task, left=left) if left else None))


class Distance(Record):
    metres = Whole(
        "Metres", "meters", "Meter", least=0, help=Text("If left out, as far as possible.")
    )


def _run(sprints: bool, scene: Scene, details: Distance, dice: Dice) -> Scene:
    most = (scene.actor.options.sprint_pace if sprints else 1) * scene.actor.profile.metres
    metres = details.metres if details.has("metres") else most
    if metres > most:
        dice.forbid(Text("{actor} gets no further than {n} m.", n=most))
    dice.note(
        WRITTEN if scene.actor.profile.has("speed") else READING, "{actor} moves {n} m.", n=metres
    )
    return scene


def _prone(actor: Fighter) -> Text | None:
    return Text("{actor} must stand up first.") if actor.turn.prone else None


def _pinned(actor: Fighter) -> Text | None:
    in_cover = Text("{actor} must leave cover first.") if actor.turn.cover != "none" else None
    return _prone(actor) or in_cover


def _stand_up(scene: Scene, details: Record, dice: Dice) -> Scene:
    return scene.but(actor=scene.actor.with_turn(prone=False))


def _mount(scene: Scene, details: Record, dice: Dice) -> Scene:
    mounts = not is_mounted(scene.actor)
    dice.note(HOUSE, "{actor} mounts." if mounts else "{actor} dismounts.")
    return scene.but(actor=scene.actor.with_turn(mounted=mounts))


def _catch_breath(scene: Scene, details: Record, dice: Dice) -> Scene:
    actor, die = scene.actor, roll_die(scene.actor, dice)
    actor = actor.with_turn(next_die=die, shaken_off=actor.turn.deduction, disoriented=False)
    coming = initiative(actor.with_turn(die=die, deduction=0))
    dice.note(READING, "From the next round, {actor} has an initiative of {n}.", n=coming)
    return scene.but(actor=actor)


def _observe(scene: Scene, details: Aid, dice: Dice) -> Scene:
    own = tally(attentive(scene.as_read().actor, "perception"), situation(details.modifier))
    hits = Pool(Text("Dice for Perception"), own, scene.actor.options.die).roll(
        rolls.PERCEPTION, dice
    )
    dice.note(WRITTEN, "{actor} observes with {n} {n:success|successes}.", n=hits)
    return scene.but(actor=scene.actor.with_turn(outmanoeuvred=0))


class TakeCover(Record):
    cover = OneOf("Cover", "Deckung", "couvert", among=(HALF_COVER, FULL_COVER), default="half")


def _take_cover(scene: Scene, details: TakeCover, dice: Dice) -> Scene:
    """With no shot to dodge there is no roll, since the cover is reached whatever it shows."""
    cover: Cover = "full" if details.cover == "full" else "half"
    if scene.actor.turn.cover == cover:
        dice.forbid(Text("{actor} is in that cover already."))
    return scene.but(actor=take_cover(scene.actor, cover, dice))


def _leave_cover(scene: Scene, details: Record, dice: Dice) -> Scene:
    actor = scene.actor
    if actor.turn.cover == "full":
        dice.note(
            actor.options.basis_of(Options.no_overview_dice),
            "Until {actor} catches breath, attacks in this round are at {n:+}.",
            n=actor.options.no_overview_dice,
        )
        actor = actor.with_turn(disoriented=True)
    return scene.but(actor=actor.with_turn(cover="none"))


def _bind(scene: Scene, details: Record, dice: Dice) -> Scene:
    if scene.bond.mine.binds:
        dice.forbid(Text("{actor} has bound {target} already."))
    if weapon_in_hand(scene.actor).ranged:
        dice.forbid(Text("One cannot bind with a ranged weapon."))
    dice.note(WRITTEN, "If {target} leaves, {actor} may strike a passing blow.")
    return scene.but(bond=Bond(replace(scene.bond.mine, binds=True), scene.bond.theirs))


class Delay(Record):
    phase = Whole("Phase", "Initiativphase", least=1, required=True)


def _delay(scene: Scene, details: Delay, dice: Dice) -> Scene:
    now = rank(scene.as_read().actor)[0]
    if details.phase >= now:
        raise BadInput("the phase must be lower than {now}", now=now).under("phase")
    dice.note(WRITTEN, "{actor} waits until phase {n}.", n=details.phase)
    return scene.but(actor=scene.actor.with_turn(delayed_to=details.phase), then=Then.WAIT)


def _cannot_delay(actor: Fighter) -> Text | None:
    if actor.turn.delayed_to:
        return Text("{actor} has delayed once in this round already.")
    return lacks(actor, Cost.SIMPLE) and lacks(actor, Cost.FREE)


class Remark(Record):
    words = Words("What", "Worte", "Text", "texte", default="")


class Improvised(Remark):
    cost = OneOf(
        "Cost", "Kosten", "coût", default="simple",
        among=(
            Choice("free", "free action", "frei", "libre"),
            Choice("simple", "simple action", "einfach"),
            Choice("complex", "complex action", "komplex", "complexe"),
        ),
    )  # fmt: skip


def _remark(scene: Scene, details: Remark, dice: Dice) -> Scene:
    if details.words:
        dice.note(WRITTEN, "{actor}: {words}", words=details.words)
    return scene


def _improvise(scene: Scene, details: Improvised, dice: Dice) -> Scene:
    cost = Cost[details.cost.upper()]
    if reason := lacks(scene.as_read().actor, cost):
        dice.forbid(reason)
    return _remark(scene, details, dice).but(actor=spend(scene.actor, cost, dice))


def _unchanged(scene: Scene, details: Record, dice: Dice) -> Scene:
    return scene


ACTIONS = (
    costing(Cost.COMPLEX, Action(
        id="full-defence", label=Text("Full defence"), term="Volle Verteidigung", basis=WRITTEN,
        aliases=("full-defense", "défense totale"),
        help=Text(
            "Until the next turn: {a:+} to defend, further defences at {b:+}, and ties are won.",
            a=quoted(Options.full_defence_dice), b=quoted(Options.further_full_defence_dice),
        ),
        common=True, fight_only=True, perform=_full_defence,
    )),
    Action(
        id="long-action", label=Text("Long action"), term="Längerfristige Handlung", basis=WRITTEN,
        aliases=("action longue",),
        help=Text("Works on a task of several complex actions, such as picking a lock."),
        cost=Cost.COMPLEX.label, fight_only=True, details=LongAction, perform=_long_action,
        bar=lambda actor: lacks(actor, Cost.COMPLEX),
    ),
    costing(Cost.COMPLEX, Action(
        id="sprint", label=Text("Sprint"), term="Sprinten", basis=WRITTEN,
        aliases=("sprinter",),
        help=Text("The speed × {n}, in metres.", n=quoted(Options.sprint_pace)),
        fight_only=True, details=Distance, perform=partial(_run, True), bar=_pinned,
    )),
    costing(Cost.SIMPLE, Action(
        id="move", label=Text("Move"), term="Bewegung", basis=WRITTEN,
        aliases=("bewegen", "se déplacer"),
        help=Text("The speed, in metres."),
        common=True, fight_only=True, details=Distance, perform=partial(_run, False), bar=_pinned,
    )),
    costing(Cost.SIMPLE, Action(
        id="stand-up", label=Text("Stand up"), term="Aufstehen", basis=WRITTEN,
        aliases=("se relever",),
        help=Text("Gets up from the ground."), common=True, fight_only=True, perform=_stand_up,
        bar=lambda actor: None if actor.turn.prone else Text("{actor} is not on the ground."),
    )),
    costing(Cost.SIMPLE, Action(
        id="catch-breath", label=Text("Catch breath"), term="Durchatmen", basis=WRITTEN,
        aliases=("Orientierung", "Durchatmen/Orientierung", "reprendre son souffle"),
        help=Text("A new initiative from the next round, without the deductions; even if worse."),
        fight_only=True, perform=_catch_breath,
    )),
    costing(Cost.SIMPLE, Action(
        id="observe", label=Text("Observe"), term="Genau beobachten", basis=WRITTEN,
        aliases=("beobachten", "observer"),
        help=Text("Attention and Perception, for what is not obvious."),
        details=Aid, perform=_observe,
    )),
    Action(
        id="take-cover", label=Text("Take cover"), term="In Deckung gehen", basis=WRITTEN,
        aliases=("Deckung", "se mettre à couvert"),
        help=Text(
            "Initiative {half:+} for half cover, {full:+} for full cover. Also in another's turn.",
            half=quoted(Options.cover_initiative, 0), full=quoted(Options.cover_initiative, 1),
        ),
        cost=Cost.SIMPLE.label, kind=Kind.REACTION, fight_only=True,
        details=TakeCover, perform=_take_cover,
        bar=lambda actor: _prone(actor) or lacks(actor, Cost.SIMPLE),
    ),
    costing(Cost.SIMPLE, Action(
        id="leave-cover", label=Text("Leave cover"), term="Deckung verlassen", basis=WRITTEN,
        aliases=("quitter le couvert",),
        help=Text(
            "After full cover, attacks in this round are at {n:+} without catching breath.",
            n=quoted(Options.no_overview_dice),
        ),
        fight_only=True, perform=_leave_cover,
        bar=lambda actor: Text("{actor} is in no cover.") if actor.turn.cover == "none" else None,
    )),
    costing(Cost.SIMPLE, Action(
        id="mount", label=Text("Mount or dismount"), term="Auf- oder absitzen", basis=HOUSE,
        aliases=(
            "dismount", "aufsitzen", "absitzen", "monter en selle", "descendre",
            "Monter en selle ou descendre",
        ),
        help=Text("A rider adds Riding to melee attacks and parries."),
        fight_only=True, perform=_mount, bar=_pinned,
    )),
    costing(Cost.FREE, Action(
        id="bind", label=Text("Bind an opponent"), term="Gegner binden", basis=WRITTEN,
        aliases=("binden", "engager", "engager un adversaire"),
        help=Text("Allows a passing blow if the opponent leaves."),
        targeted=True, fight_only=True, perform=_bind,
    )),
    costing(Cost.FREE, Action(
        id="turn", label=Text("Turn around"), term="Drehen", basis=WRITTEN,
        aliases=("se retourner",),
        help=Text("By up to 180°."), fight_only=True, perform=_unchanged,
    )),
    costing(Cost.FREE, Action(
        id="step", label=Text("Take a step"), term="Schritt", basis=WRITTEN,
        aliases=("faire un pas",),
        help=Text("One step in any direction."), fight_only=True, perform=_unchanged, bar=_prone,
    )),
    costing(Cost.FREE, Action(
        id="signal", label=Text("Signal"), term="Handzeichen", basis=WRITTEN,
        aliases=("faire signe",),
        help=Text("A short gesture."), fight_only=True, details=Remark, perform=_remark,
    )),
    costing(Cost.FREE, Action(
        id="shout", label=Text("Shout"), term="Rufen", basis=WRITTEN,
        aliases=("crier",),
        help=Text("What can be said in 3 seconds."),
        fight_only=True, details=Remark, perform=_remark,
    )),
    Action(
        id="delay", label=Text("Delay"), term="Hinauszögern", basis=WRITTEN,
        aliases=("abwarten", "retarder"),
        help=Text("Waits for a lower phase, and there goes before any lower initiative."),
        cost=Text("nothing, once a round"), fight_only=True,
        details=Delay, perform=_delay, bar=_cannot_delay,
    ),
    Action(
        id="other", label=Text("Another action"), term="Weitere Aktion", basis=WRITTEN,
        aliases=("autre action",),
        help=Text("Anything else that the game master allows."),
        cost=Text("as the game master decides"), fight_only=True,
        details=Improvised, perform=_improvise,
    ),
)  # fmt: skip
