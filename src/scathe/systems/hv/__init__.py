"""HV: Roman Naumann's injury rules for Das Schwarze Auge 4, and his program `hv`.

injury              Verletzung              wound               Wunde
struck, circled     tödlich, nichttödlich   non-lethal          TP(A)
constitution        KO                      life                LeP
strength            KK                      strength bonus      TP/KK
threshold modifier  WS-Mod                  tough               Zäher Hund
iron                Eisern                  brittle             Glasknochen
attack, parry       AT, PA                  ranged              FK
initiative          INI                     encumbrance         BE
armour              RS                      damage              TP; SP once past the armour
power               Wuchtschlag             feint               Finte
lucky               glücklich               fumble              Patzer
countdown           W6 × KO Kampfrunden     treating wounds     Heilkunde Wunden
dodge               Ausweichen              master parry        Meisterparade
convert             Umwandeln               passing blow        Passierschlag
wait                Abwarten                orient              Orientieren
thrust              Gezielter Stich         knock down          Niederwerfen
charge              Sturmangriff            hammer blow         Hammerschlag
reach, distance     Distanzklasse, DK       speed               GS
"""
