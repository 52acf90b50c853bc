import pytest

from scathe.systems.hv.weapons import skill, weapon_named
from tests.filing import faults, fighters, helden, in_hand, read, remarks, saved_hero, zipped
from tests.playing import Game

EDITED = """
<gegenstände>
  <gegenstand name="Säbel" slot="0">
    <modallgemein><name value="Mondsichel"/></modallgemein>
    <Nahkampfwaffe>
      <trefferpunkte mul="2" w="6" sum="-1"/><tpkk kk="12" schrittweite="4"/><wm at="1" pa="-2"/>
    </Nahkampfwaffe>
  </gegenstand>
  <gegenstand name="Wams" slot="0">
    <Rüstung><gesbe value="2"/><brust value="3"/><bauch value="2"/></Rüstung>
  </gegenstand>
  <gegenstand name="Weste" slot="0">
    <Rüstung><gesbe value="1"/><brust value="1"/><linkerarm value="1"/></Rüstung>
  </gegenstand>
</gegenstände>
<talentliste><talent name="Bogen" value="5"/></talentliste>
<ausrüstungen>
  <heldenausruestung name="nkwaffe1" set="0" slot="0" talent="Säbel" waffenname="Säbel"/>
  <heldenausruestung name="fkwaffe1" set="0" slot="0" talent="Bogen" waffenname="Elfenbogen"/>
  <heldenausruestung name="ruestung1" set="0" slot="0" ruestungsname="Wams"/>
  <heldenausruestung name="ruestung2" set="0" slot="0" ruestungsname="Weste"/>
  <heldenausruestung name="ruestung3" set="0" slot="0" ruestungsname="Schaller"/>
  <heldenausruestung name="nkwaffe1" set="1" slot="0" talent="Säbel" waffenname="Ersatz"/>
</ausrüstungen>"""

COMPUTED = """<daten>
<angaben><name>Thorgal</name></angaben>
<eigenschaften>
  <konstitution><akt>16</akt></konstitution><koerperkraft><akt>15</akt></koerperkraft>
  <lebensenergie><akt>38</akt></lebensenergie><initiative><akt>10</akt></initiative>
</eigenschaften>
<vorteile><vorteil><bezeichner>Zäher Hund</bezeichner></vorteil></vorteile>
<kampfsets>
  <kampfset inbenutzung="false" tzm="true"><ini>1</ini></kampfset>
  <kampfset inbenutzung="true" tzm="false">
    <ini>14</ini><ruestungeinfach><gesamt>5</gesamt><behinderung>4</behinderung></ruestungeinfach>
  </kampfset>
  <kampfset inbenutzung="true" tzm="true">
    <ini>14</ini>
    <ruestungzonen>
      <kopf>*</kopf><brust>4</brust><bauch>3</bauch><linkerarm>1</linkerarm>
      <rechterarm>2</rechterarm><linkesbein>0</linkesbein><rechtesbein>1</rechtesbein>
      <behinderung>2</behinderung>
    </ruestungzonen>
    <nahkampfwaffen>
      <nahkampfwaffe>
        <name>Skraja</name><tp>1W+3</tp><tpinkl>1W+4</tpinkl><at>15</at><pa>11</pa>
      </nahkampfwaffe>
      <nahkampfwaffe>
        <name>Schlagring</name><tpinkl>1W+2(A)</tpinkl><at>12</at><pa>-1</pa>
      </nahkampfwaffe>
    </nahkampfwaffen>
    <fernkampfwaffen>
      <fernkampfwaffe><name>Wurfbeil</name><tp>1W+3</tp><at>13</at></fernkampfwaffe>
    </fernkampfwaffen>
    <schilder>
      <schild><pa>0</pa><typ>Paradewaffe</typ></schild><schild><pa>14</pa><typ>Schild</typ></schild>
    </schilder>
  </kampfset>
</kampfsets></daten>"""


def hero(**details):
    (values,) = fighters(helden(saved_hero(**details)))
    return values


@pytest.mark.parametrize("flat", [False, True])
@pytest.mark.parametrize(("kk", "life"), [(12, 13 + 6 + 12), (13, 13 + 7 + 12)])
def test_life_is_ko_and_half_of_kk_rounded_up_and_what_was_added(flat, kk, life):
    found = hero(ko=13, kk=kk, flat=flat)
    assert (found["constitution"], found["life"], found["initiative"]) == (13, life, 11)


@pytest.mark.parametrize(
    ("advantages", "modifier", "tough"),
    [
        (["Eisern"], 2, False),
        (["Glasknochen", "Zäher Hund"], -2, True),
        (["Eiserner Wille", "Zäh"], 0, False),
    ],
)
def test_advantages_are_matched_by_their_whole_name(advantages, modifier, tough):
    (found,) = read(helden(saved_hero(advantages=advantages))).entrants
    assert (found.profile.ws_mod, found.profile.tough) == (modifier, tough)


@pytest.mark.parametrize("flat", [False, True])
def test_an_animals_values_are_not_the_heros(flat):
    mule = (
        '<gegenstand name="Maultier"><Tier><eigenschaften>'
        '<eigenschaft name="Konstitution" value="20"/></eigenschaften>'
        '<vt><vorteil name="Eisern"/></vt></Tier></gegenstand>'
    )
    assert hero(more=mule, flat=flat) == hero()


def test_edited_equipment_of_the_first_set_brings_its_numbers():
    found = hero(more=EDITED)
    sabre = {"damage": "2W6-1", "attack": 14 + 1, "parry": 12 - 2, "strength_bonus": "12/4"}
    assert found["weapons"] == [
        {"name": "Mondsichel", **sabre},
        {"name": "Elfenbogen", "ranged": 7 + 5, "missile": True},
    ]
    armour = {zone: value for zone, value in found["armour"].items() if value}
    assert (armour, found["encumbrance"]) == ({"chest": 3 + 1, "belly": 2, "shield_arm": 1}, 3)


def test_what_the_file_lacks_is_named():
    said = "\n".join(remarks(helden(saved_hero(more=EDITED))))
    assert "f: Alrike: Elfenbogen: the file lacks its TP; please fill them in" in said
    assert "the file lacks RS, BE of Schaller" in said
    assert "Mondsichel" not in said


def test_a_number_from_our_own_list_is_never_taken_silently():
    assert (
        "Scathe's list gives 1W6+1 (house)" in remarks(helden(saved_hero(more=in_hand("Dolch"))))[0]
    )


def test_the_computed_export_gives_the_final_values_of_the_set_with_zones():
    (found,) = fighters(COMPUTED)
    assert found["weapons"] == [
        {"name": "Skraja", "damage": "1W6+4", "attack": 15, "parry": 11},
        {"name": "Schlagring", "damage": "1W6+2", "attack": 12, "parry": 0, "non_lethal": True},
        {"name": "Wurfbeil", "damage": "1W6+3", "ranged": 13, "missile": True},
    ]
    keys = ("constitution", "life", "tough", "initiative", "encumbrance", "attack", "shield_parry")
    assert [found[key] for key in keys] == [16, 38, True, 14, 2, 15, 14]
    assert (found["armour"]["sword_arm"], found["armour"]["shield_arm"]) == (2, 1)
    assert remarks(COMPUTED) == ["f: Thorgal: the file lacks RS kopf; please fill that in"]


def test_a_file_or_an_archive_may_hold_several_heroes_and_finds_its_own_rules():
    files = {"1.xml": helden(saved_hero("A"), saved_hero("B")), "2.xml": COMPUTED}
    roster = read(zipped({"held.xml.tree": "<tree/>", "photo.jpg": b"\xff\xd8\0", **files}))
    assert roster.system.id == "hv"
    assert [entrant.identity.name for entrant in roster.entrants] == ["A", "B", "Thorgal"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_a_file_saved_again_in_another_encoding_is_read_whatever_it_declares(encoding):
    assert fighters(helden(saved_hero("Jörg")).encode(encoding)) == [hero(name="Jörg")]


def test_a_hero_without_ko_is_refused_by_name():
    without = helden(saved_hero()).replace("Konstitution", "Mut")
    assert faults(without) == ["f, Alrike, Konstitution: a value is needed"]


def test_a_hero_file_is_not_read_under_other_rules():
    assert faults(COMPUTED, "zones") == ["f: it is for the rules “hv”, not “zones”"]


def item(name, kind, edits):
    return f'<gegenstand name="{name}" slot="0"><{kind}>{edits}</{kind}></gegenstand>'


def wearing(name, **edits):
    edited = "".join(f'<{tag} value="{value}"/>' for tag, value in edits.items())
    entry = f'<heldenausruestung name="ruestung1" slot="0" ruestungsname="{name}"/>'
    return entry + item(name, "Rüstung", edited)


def wielding(name, talent, edits="", kind="nk"):
    entry = f'<heldenausruestung name="{kind}waffe1" talent="{talent}" waffenname="{name}"/>'
    return entry + item(name, "Nahkampfwaffe", edits)


def said(more):
    return "\n".join(remarks(helden(saved_hero(more=more))))


def protection(more):
    """Head, chest, belly, sword arm, shield arm and the legs; then BE."""
    profile = read(helden(saved_hero(more=more))).entrants[0].profile
    zones = ("head", "chest", "belly", "sword_arm", "shield_arm", "right_leg", "left_leg")
    return "".join(str(profile.armour.at(zone)) for zone in zones), profile.encumbrance


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        (wearing("Garether Platte"), ("0665544", 4)),
        (wearing("Küraß") + wearing("Gambeson") + wearing("Sturmhaube"), ("3741111", 5)),
        (wearing("Kettenhemd, Halbarm", gesbe=2, brust=5, linkerarm=0), ("0542011", 2)),
        (wearing("Lederhelm", rs=3), ("3000000", 1)),
        (wearing("Baburiner Hut", rs=2), ("2000000", 0)),
        (wearing("Armschiene (links), Leder", rs=1), ("0000100", 0)),
        (wearing("Fellumhang", rs=1, gesbe=1), ("1111111", 1)),
        (wearing("Lederhelm, verstärkt"), ("0000000", 0)),
    ],
)
def test_armour_is_as_listed_with_its_edits_on_top(more, expected):
    assert protection(more) == expected


def test_listed_figures_show_their_basis_and_unknown_zones_are_named():
    assert "Topfhelm: RS Head 5 from Scathe's list (reading" in said(wearing("Topfhelm"))
    assert "lacks RS (kopf, bauch, rechterarm, " in said(wearing("Wams", brust=2))
    assert "its edited RS 6 has no zones" in said(wearing("Schuppenpanzer", rs=6))


def test_natural_armour_lies_under_what_is_worn():
    hide = '<vt><vorteil name="Natürlicher Rüstungsschutz" value="2"/></vt>'
    assert protection(hide) == ("2222222", 0)
    assert protection(hide + wearing("Lederharnisch")) == ("2552222", 3)


def test_no_weapon_borrows_the_values_of_another():
    brawling = '<kampf><kampfwerte name="Raufen"><attacke value="10"/></kampfwerte></kampf>'
    more = wielding("Säbel", "Säbel") + wielding("Speer", "Speere") + brawling
    fighter = Game("hv", hero(more=more))["Alrike"]
    values = [
        [skill(fighter, weapon_named(fighter, name), key) for key in ("attack", "parry")]
        for name in ("Säbel", "Speer", "Fists")
    ]
    assert values == [[14, 12], [8, 7], [10, 7]]


def test_the_computed_export_has_values_for_bare_hands_and_knows_two_hands():
    export = COMPUTED.replace("<schilder>", "<raufen><at>9</at><pa>8</pa></raufen><schilder>")
    (found,) = fighters(
        export.replace("<tp>1W+3</tp><tpi", "<talent>Anderthalbhänder</talent><tpi")
    )
    assert (found["attack"], found["unarmed_attack"], found["unarmed_parry"]) == (15, 9, 8)
    assert found["weapons"][0]["two_handed"]


def test_a_weapon_with_edited_tp_keeps_its_tp_kk_or_says_that_it_has_none():
    sharper = '<trefferpunkte mul="1" w="6" sum="5"/>'
    assert hero(more=wielding("Säbel", "Säbel", sharper))["weapons"][0]["strength_bonus"] == "12/4"
    assert "Rapier: the file lacks its TP/KK" in said(wielding("Rapier", "Säbel", sharper))


@pytest.mark.parametrize(
    ("name", "ranged"), [("Kriegsbogen", 7 + 12), ("Schwere Armbrust", 7 + 3), ("Lasso", 7)]
)
def test_an_older_file_names_no_talent_but_the_weapon_tells_it(name, ranged):
    talents = '<talent name="Bogen" value="12"/><talent name="Armbrust" value="3"/>'
    assert hero(more=talents + wielding(name, "", kind="fk"))["weapons"][0]["ranged"] == ranged


def test_the_talent_makes_a_weapon_two_handed_or_leaves_it_open():
    assert hero(more=wielding("Barbarenaxt", "Zweihandhiebwaffen"))["weapons"][0]["two_handed"]
    assert "whether it needs two hands; taken as: no" in said(wielding("Dreizack", "Speere"))


def test_a_dagger_gives_way_to_a_weapon_that_can_be_fought_with():
    dagger = wielding("Dolch", "Dolche")
    found = hero(more=dagger + wielding("Säbel", "Säbel"))
    assert ([w["name"] for w in found["weapons"]], found["attack"]) == (["Säbel", "Dolch"], 14)
    assert "Dolch is in hand, as the TP of Rapier" in said(dagger + wielding("Rapier", "Säbel"))


@pytest.mark.parametrize("kind", ["Tier", "Wesen"])
def test_companions_are_mentioned(kind):
    assert "companions are not taken over: Pferd" in said(item("Pferd", kind, ""))


def test_of_a_hero_who_is_twice_in_an_archive_the_more_complete_is_taken():
    files = {"1.xml": COMPUTED, "2.xml": helden(saved_hero("Thorgal", more=EDITED))}
    assert fighters(zipped(files)) == fighters(COMPUTED)
    assert "Elfenbogen" not in str(remarks(zipped(files)))


def test_a_saved_hero_brings_abilities_attributes_the_healing_talent_and_astral_points():
    attributes = {"Mut": 12, "Klugheit": 14, "Intuition": 13, "Charisma": 12, "Astralenergie": 2}
    more = "".join(
        f'<eigenschaft name="{name}" value="{n}" mod="1"/>' for name, n in attributes.items()
    )
    more += '<sonderfertigkeit name="Kampfreflexe"/><sonderfertigkeit name="Ausweichen II"/>'
    more += '<sonderfertigkeit name="Niederwerfen (Tier)"/>'
    more += '<talent name="Heilkunde: Wunden" value="6"/>'
    more += '<talent name="Sinnenschärfe" value="10"/><talent name="Zechen, viel" value="-1"/>'
    values = hero(advantages=["Halbzauberer"], more=more, flat=True)
    assert values["abilities"] == ["combat_reflexes", "dodge_2"]
    assert (values["parry_base"], values["treat_wounds"]) == (7, 6)
    assert values["talents"].endswith("Sinnenschärfe 10, Zechen viel -1")
    assert {"name": "KL", "value": 15} in values["attributes"]
    assert [(c["name"], c["most"]) for c in values["counters"]] == [
        ("AsP", (13 + 14 + 13) // 2 + 3)
    ]
    assert not hero(more=more, flat=True).get("counters")


def test_the_computed_export_counts_combat_reflexes_once_and_brings_the_ranges():
    learnt = "<sonderfertigkeiten><sonderfertigkeit><name>Kampfreflexe</name></sonderfertigkeit>"
    content = COMPUTED.replace("<kampfsets>", learnt + "</sonderfertigkeiten><kampfsets>")
    ranges = "<reichweite>0 / 5 / 10 / 15 / 25</reichweite><kampftalent>Wurfbeile</kampftalent>"
    (values,) = fighters(content.replace("<at>13</at>", "<at>13</at>" + ranges))
    assert values["initiative"] == 14 - 4
    axe = values["weapons"][-1]
    assert (axe["ranges"], axe["thrown"]) == ([0, 5, 10, 15, 25], True)
