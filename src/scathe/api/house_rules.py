"""A group's house rules, for scripts."""

from pathlib import Path

from scathe.api.campaign import File, Values, check_language
from scathe.errors import BadInput
from scathe.files import database
from scathe.render.language import Language
from scathe.render.sheets.handout import handout
from scathe.services import house_rules
from scathe.services.loading import load


def export_house_rules(
    file: File, to: File, /, *, options: Values | None = None, language: str = "en"
) -> None:
    """Those of a campaign or roster, as a new file: to pass on (.toml), or a handout (.pdf)."""
    check_language(language)
    campaign, output = load(Path(file), options=options), Path(to)
    match output.suffix.lower():
        case ".toml":
            content = house_rules.as_toml(campaign)
        case ".pdf":
            content = handout(campaign, Language(language))
        case _:
            endings = (".toml", ".pdf")
            raise BadInput("its ending must be one of: {endings}", endings=endings).at(str(output))
    if output.exists():
        raise BadInput("it exists already, and is never overwritten").at(str(output))
    with database.draft(output) as beside:
        beside.write_bytes(content)
        beside.replace(output)
