"""What both front ends and scripts call: open a campaign, act, commit, and ask for odds."""
