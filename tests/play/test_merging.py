from scathe.play.fighters import AddFighter, EditFighter
from scathe.play.importing import Import
from tests.filing import helden, in_hand, read, saved_hero
from tests.playing import Game

TOML = 'rules = "hv"\n[[fighter]]\nname = "Alrike"\nKO = 13\nLeP = 32\n'


def imported(*files):
    game = Game("hv", {"name": "Other", "KO": 10, "LeP": 20})
    for content in files:
        game.do(Import(read(content, "hv").entrants))
    return game


def again(game, content):
    game.do(Import(read(content, "hv").entrants))
    return game["Alrike"].profile


def saved(*weapons, **details):
    return helden(saved_hero(more=in_hand(*weapons), **details))


def test_advancement_updates_the_values_and_keeps_the_wounds():
    game = imported(saved(ko=13))
    game.rule("damage", "Alrike", amount=3)
    hurt = game["Alrike"].condition
    assert again(game, saved(ko=15)).life == 15 + 7 + 12
    assert game["Alrike"].condition == hurt != game["Other"].condition
    assert len(game.campaign.members) == 2


def test_what_was_filled_in_by_hand_survives_every_import():
    game = imported(saved("Rapier"))
    weapons = [{"name": "Rapier", "damage": "1W6+3", "attack": 14, "parry": 11}, {"name": "Dolch"}]
    game.do(EditFighter("Alrike", {"weapons": weapons, "armour": 3, "note": "Tired"}))
    for ko in (14, 15):
        profile = again(game, saved("Rapier", ko=ko))
        assert (profile.plain()["weapons"], profile.armour.all) == (weapons, 3)
    assert game.campaign.member("Alrike").identity.note == "Tired"


def test_a_value_that_the_file_changes_wins_over_the_hand():
    game = imported(saved(ko=13))
    game.do(EditFighter("Alrike", {"KO": 10}))
    assert again(game, saved(ko=14)).constitution == 14


def test_a_lost_advantage_and_a_sold_weapon_go():
    game = imported(saved("Rapier", "Dolch", advantages=["Eisern", "Zäher Hund"]))
    game.do(EditFighter("Alrike", {"armour": 3}))
    profile = again(game, saved("Dolch"))
    assert (profile.ws_mod, profile.tough) == (0, False)
    assert [weapon.name for weapon in profile.weapons] == ["Dolch"]


def test_a_line_deleted_from_a_roster_or_an_emptied_cell_takes_the_value_away():
    assert not again(imported(TOML + "tough = true"), TOML).tough
    assert not again(imported(TOML + "tough = true"), "name;KO;LeP;tough\nAlrike;13;32;").tough


def test_a_file_takes_away_nothing_that_it_has_no_place_for():
    typed = TOML + 'tough = true\nweapon = { name = "Rapier", damage = "1W6+3" }'
    assert again(imported(typed), "name;KO;LeP\nAlrike;13;33").tough
    assert str(again(imported(typed), saved("Rapier")).weapons[0].damage) == "1W6+3"


def test_a_fighter_made_by_hand_loses_nothing_to_a_file():
    game = imported()
    game.do(AddFighter({"name": "Alrike", "KO": 10, "LeP": 20, "AT": 12, "weapon": "Dolch"}))
    profile = again(game, TOML + 'weapon = "Säbel"')
    assert (profile.life, profile.attack) == (32, 12)
    assert [weapon.name for weapon in profile.weapons] == ["Säbel", "Dolch"]


def test_namesakes_within_a_file_find_their_numbered_selves():
    game = imported("name;KO;LeP\nOrk;12;30\nOrk;13;30", "name;KO;LeP\nOrk;12;31\nOrk;13;32")
    assert [m.fighter.profile.life for m in game.campaign.members.values()] == [20, 31, 32]


def orcs(count):
    return f"name;KO;LeP;side;count\nOrk;12;30;foes;{count}\n"


def names(game):
    return [member.name for member in game.campaign.members.values()][1:]


def test_a_raised_count_adds_the_further_copies_once():
    assert names(imported(orcs(2), orcs(3), orcs(3))) == ["Ork 1", "Ork 2", "Ork 3"]
    assert names(imported(orcs(1), orcs(3), orcs(3))) == ["Ork", "Ork 2", "Ork 3"]


def test_a_lowered_count_adds_and_removes_nobody():
    assert names(imported(orcs(2), orcs(1))) == ["Ork 1", "Ork 2"]


def test_a_side_is_the_same_whatever_its_punctuation():
    game = imported("name;KO;LeP;side\nA;9;20;Orks\nB;9;20;Orks.\nC;9;20;Helden!\n")
    assert {m.identity.side for m in game.campaign.members.values()} == {"heroes", "Orks"}


def test_a_die_less_in_the_initiative_follows_the_sheet():
    sheet = "name;KO;LeP;INI\nAlrike;12;30;6+{}W6\n"
    assert again(imported(sheet.format(2)), sheet.format(1)).initiative_dice == 1


def test_armour_that_was_replaced_by_hand_is_not_overlaid_by_the_unchanged_file():
    mail = helden(saved_hero(more='<heldenausruestung name="ruestung1" ruestungsname="Gambeson"/>'))
    game = imported(mail)
    game.do(EditFighter("Alrike", {"armour": 4}))
    assert again(game, mail).armour.at("chest") == 4
