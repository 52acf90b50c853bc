"""One hit from bare numbers: KO, damage and armour."""

from scathe.dice import Dice, tally, written
from scathe.rules import Flag, Hit, Record, Whole, Worked
from scathe.systems.hv.blows import Blow, describe, past_armour, scale_of
from scathe.systems.hv.calculation import MOST_CONSTITUTION
from scathe.systems.hv.options import Options
from scathe.systems.hv.portrait import damage_table
from scathe.systems.hv.profile import Profile, check_thresholds
from scathe.text import Text


class Details(Record):
    ko = Whole("Constitution (KO)", "constitution", least=1, most=MOST_CONSTITUTION, required=True)
    damage = Whole("Damage", "TP", "SP", "Schaden", "dégâts", least=0, required=True)
    armour = Whole("Armour (RS)", "armor", "RS", least=0, default=0)
    ws_mod = Whole(
        "Threshold modifier (WS-Mod)", "threshold_modifier", default=0,
        help=Profile.threshold_modifier.help,
    )  # fmt: skip
    non_lethal = Flag("Non-lethal, TP(A)", "TP(A)")

    def check(self) -> None:
        check_thresholds(self.ko, self.ws_mod, "ws_mod")


def work_out(given: Details, options: Options, dice: Dice) -> Worked:
    scale = scale_of(given.ko, given.ws_mod, options)
    landed = past_armour(
        tally(written("TP", given.damage)), given.armour, scale, given.non_lethal, dice
    )
    blow = landed or Blow()
    figures = {"injuries": blow.struck, "non_lethal": blow.circled, "wounds": blow.wounds}
    if options.counts_points:
        figures["life_points"] = blow.points
    return Worked(figures, describe(blow) if landed else Text("no harm"), [damage_table(scale)])


HIT = Hit(details=Details, work_out=work_out, example="--ko 15 --damage 13 --armour 3")
