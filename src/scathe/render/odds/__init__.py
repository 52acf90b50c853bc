"""The odds in words, as tables and as CSV, the same for every front end."""
