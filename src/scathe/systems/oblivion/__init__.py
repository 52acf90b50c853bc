"""Oblivion: pools of d6, two damage monitors, and an initiative that wounds wear down.

strength Stärke (ST)              melee Nahkampf            pool Würfelpool
agility Beweglichkeit (BE)        ranged Fernkampf          limit Erfolgslimit
dexterity Geschicklichkeit (GE)   medicine Heilkunde        needed Komplexität
constitution Konstitution (KO)    perception Wahrnehmung    power Durchschlagskraft
attention Aufmerksamkeit (AU)     riding Reiten             level Schadensniveau
willpower Willenskraft            armour Rüstungsschutz     box Kästchen
combat value Metawert             encumbrance Behinderung   monitor Schadensmonitor
physical körperlich               mental geistig            overflow überzähliger Schaden
penalty Wundmodifikator           resistance Widerstand     reach Reichweite
inside unterlaufen                bind binden               passing blow Passierschlag
sight anvisieren                  aim zielen                snap shot Schnellschuss
catch breath Durchatmen           shock Schockstarre        ambidextrous Beidhändig
"""
