"""A campaign and the commands that change it, all as pure functions of immutable values."""
