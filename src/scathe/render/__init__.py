"""Drawing for people: languages, terminal text, charts and sheets."""
