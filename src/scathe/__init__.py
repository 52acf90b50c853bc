"""Combat, wounds and healing for house-ruled tabletop role-playing games."""
