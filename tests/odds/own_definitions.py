"""Random counters, effects and own actions for the frail fighters, and tactics that use them."""

from scathe.errors import BadInput
from scathe.play.fighters import EditFighter
from scathe.play.options import SetOptions
from tests.odds.at_the_table import do

TESTS = {"oblivion": ["Wits", "1"], "zones": ["Wits+12"], "parlefer": ["Wits+4"]}
EFFECTS, ACTIONS = ["Alpha", "Beta", "Gamma"], ["One", "Two", "Three"]
SCALE = {"oblivion": 1, "zones": 2, "parlefer": 5, "hv": 4}


def _some(random, count, choices):
    chosen = random.sample(sorted(choices), count)
    return {key: random.choice(choices[key]) for key in chosen}


def _test(rules, random):
    return random.choice(TESTS.get(rules, ["Wits+8", "19/Wits+16"]))


def _amount(rules, random):
    return random.choice([f"{2 * SCALE[rules]}", f"1W2+{SCALE[rules]}", f"{4 * SCALE[rules]}"])


def random_effect(rules, random, place):
    effect = {"name": EFFECTS[place], "lasts": random.choice(["1 round", "1W2 rounds", "3 rounds"])}
    choices = {
        random.choice(["harm", "harm", "heal"]): [_amount(rules, random)],
        "modifier": [-2, 2, "quality/2"],
        "roll": ["attack", "defence", "One"],
        "armour": [-1, 2],
        "initiative": [-6, 3],
        "weapon_damage": [-1, 2],
        "stuns": [True],
        "resist": [_test(rules, random)],
        "until": [_test(rules, random)],
        "every": ["2 rounds"],
        "kind": ["wounding", "stunning"],
    }
    effect |= _some(random, 4, choices)
    if later := EFFECTS[place + 1 :]:
        effect |= random.choice([{}, {"then": later[0]}, {"on_hit": later[-1], "hits": 1}])
    return effect


def random_action(rules, random, name):
    deed = random.choice(["harm", "harm", "heal", "effect", "effect"])
    choices = {
        "test": [_test(rules, random)],
        "cost": ["1 Mana", "amount/4 Mana", "1 Mana, 1 Arrows"],
        "effect": EFFECTS,
        "target": ["foe", "friend"],
        "time": ["free", "short"],
        "rounds": [1, 2],
        "failure_cost": [0],
        "kind": ["plain", "stunning"],
        "defensible": [True],
        "past_armour": [True],
        "ranged": [True],
    }
    action = {"name": name, "targets": random.choice([1, 2, 3])} | _some(random, 4, choices)
    action[deed] = random.choice(EFFECTS) if deed == "effect" else _amount(rules, random)
    if deed != "harm" and random.random() < 0.4:
        action |= {"target": "self", "targets": 1}
    if deed != "effect" and random.random() < 0.3:
        action |= {"levels": 2, deed: f"{action[deed]}+level"}
    return action


def with_random_definitions(campaign, random):
    rules = campaign.system.id
    effects = [random_effect(rules, random, place) for place in range(len(EFFECTS))]
    actions = [random_action(rules, random, name) for name in ACTIONS]
    campaign, _ = do(campaign, SetOptions({"own_effects": effects, "own_actions": actions}), random)
    mana = {"name": "Mana", "most": 2, "regains": random.choice([1, "1W2-1"]), "every": "2 rounds"}
    for member in campaign.present():
        known = random.sample(ACTIONS, 2)
        values = {
            "attributes": ["Wits 2"],
            "counters": [
                mana,
                {"name": "Arrows", "most": random.randint(1, 2), "ammunition": True},
            ],
            "own_actions": known,
        }
        campaign, _ = do(campaign, EditFighter(member.id, values), random)
        tests = ["", "", " if Mana >= 1", " if foe.Alpha = 0", " if round > 1"]
        aims = ["", "", " target=self", " target=weakest"]
        for aim in (random.choice(aims), ""):
            lines = [name + aim + random.choice(tests) for name in known]
            try:
                campaign, _ = do(campaign, EditFighter(member.id, {"tactic": lines}), random)
                break
            except BadInput:  # a hostile action at oneself
                continue
    return campaign
