"""Fighters of `hv` with random abilities, bodies and options, who use the further moves of DSA."""

from tests.odds.fighters import FIGHTERS
from tests.playing import campaign_of

OPTIONS = {
    "posture": True,
    "outnumbering": True,
    "target_size": True,
    "reloading": True,
    "engaged_shot": 4,
}
BUILDS = (
    {},
    {"attacks": 2, "parries": 2},
    {"attacks": 2, "parries": 0, "body": "four_legged", "size": "small"},
    {"body": "limbless"},
    {"abilities": "Aufmerksamkeit, Kampfgespür, Ausweichen I, Niederwerfen, Hammerschlag"},
)
MOVES = (
    *("thrust", "knock-down extra=1", "charge", "hammer-blow", "aimed-blow aim=sword_arm"),
    *("orient", "wait", "second-attack", "second-parry", "stand-up quick=yes", "other"),
    *("get-down posture=kneeling", "ranged-attack range=20", "flee if round >= 2"),
)
DEFENCES = ("defence=dodge", "defence=aimed-dodge", "defence=second-parry", "master_parry=2")


def with_random_moves(campaign, random):
    fighters = []
    for values, member in zip(FIGHTERS["hv"], campaign.present(), strict=True):
        tactic = [*random.sample(MOVES, 2), f"defend {random.choice(DEFENCES)}"]
        identity = {"name": member.name, "side": member.identity.side, "tactic": tactic}
        fighters.append(values | identity | random.choice(BUILDS))
    options = {name: value for name, value in OPTIONS.items() if random.random() < 0.7}
    return campaign_of("hv", *fighters, **options)
