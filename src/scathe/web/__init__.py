"""The table in a browser: the game master's screen, the players' phones, the lab, a JSON API.

Pages are rendered here, from the systems' declarations. The scripts in `static` only send forms,
fetch the page again when the campaign changes, and patch it in place.
"""
