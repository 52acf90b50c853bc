import pytest

from tests.filing import faults, fighters, helden, in_hand, read, remarks, saved_hero, zipped

EDITED = """
<gegenstände>
  <gegenstand name="Säbel" slot="0">
    <modallgemein><name value="Mondsichel"/></modallgemein>
    <Nahkampfwaffe>
      <trefferpunkte mul="2" w="6" sum="-1"/><tpkk kk="12" schrittweite="4"/><wm at="1" pa="-2"/>
    </Nahkampfwaffe>
  </gegenstand>
  <gegenstand name="Wams" slot="0">
    <Rüstung><gesamtbe value="2"/><brust value="3"/><bauch value="2"/></Rüstung>
  </gegenstand>
  <gegenstand name="Weste" slot="0">
    <Rüstung><gesamtbe value="1"/><brust value="1"/><linkerarm value="1"/></Rüstung>
  </gegenstand>
</gegenstände>
<talentliste><talent name="Bogen" value="5"/></talentliste>
<ausrüstungen>
  <heldenausruestung name="nkwaffe1" set="0" slot="0" talent="Säbel" waffenname="Säbel"/>
  <heldenausruestung name="fkwaffe1" set="0" slot="0" talent="Bogen" waffenname="Elfenbogen"/>
  <heldenausruestung name="ruestung1" set="0" slot="0" ruestungsname="Wams"/>
  <heldenausruestung name="ruestung2" set="0" slot="0" ruestungsname="Weste"/>
  <heldenausruestung name="ruestung3" set="0" slot="0" ruestungsname="Topfhelm"/>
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
    assert "the file lacks RS, BE of Topfhelm" in said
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
