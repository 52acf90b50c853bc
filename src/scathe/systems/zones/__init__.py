"""Zones: the page *Schadensermittlung* of a German d20 game. Its lost tables are options.

life          Lebenspunkte (LP)             variable, constant  variabler, konstanter Anteil
zp            ZP, which set the order       point, line, area   Punkt, Linie, Fläche
strength      Stärkeklasse (STK)            armour              Rüstungswert (RS)
zone          Trefferzone                   aim                 gezielter Angriff
wound         körperlicher Schaden          exhaustion          Erschöpfungsschaden
grade         Kratzer; leichte, schwere, sehr schwere Wunde
check, step   Probe, Stufe                  treatment           Erstversorgung
first_aid     Erste Hilfe                   heal_wounds         Heilen von Wunden
tended        täglich versorgt              physician           Arzt
"""
