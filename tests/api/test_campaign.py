import pytest

import scathe


def test_an_unknown_language_starts_no_campaign(tmp_path):
    with pytest.raises(scathe.BadInput, match="language"):
        scathe.Campaign.create(tmp_path / "saga.scathe", rules="hv", language="it")
    assert list(tmp_path.iterdir()) == []


def test_an_unknown_unit_of_time_is_refused(tmp_path):
    campaign = scathe.Campaign.create(tmp_path / "saga.scathe", rules="hv")
    with pytest.raises(scathe.BadInput, match="weeks"):
        campaign.rest(2, "weeks")
