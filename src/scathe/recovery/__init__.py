"""A party recovers together: once with given dice, or many times for a forecast."""
