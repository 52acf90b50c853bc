"""Par le Fer et par le Verbe: an initiative that passes, and wounds by severity.

strength, resistance, health, will      FO, RE, SA, VO: the characteristics
power, vigour, vitality, recovery       puissance, vigueur, vitalité (PV), récupération
margin, raw margin                      marge de réussite, marge de réussite brute
weak, normal, powerful blow             coup faible, normal, puissant
fixed, variable part                    partie fixe, variable
gross, net damage                       dégâts bruts, dégâts restants
blunt, slashing, piercing               contondant (C), tranchant (T), perforant (P)
protection, hindrance                   protection, gêne
dodge, parry                            esquive, parade
severity                                gravité
bleeding, stabilising, surgery          hémorragie, stabilisation, chirurgie
lead                                    l'initiative, within one pair of fighters
"""
