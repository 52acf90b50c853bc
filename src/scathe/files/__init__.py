"""Reading and writing files: rosters in, and the campaign store."""
