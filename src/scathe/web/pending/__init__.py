"""Actions that wait for a person: a proposal, a defence, a roll.

The server holds them, not the sender's form, so that any device can answer and none can roll anew.
They are no part of the campaign: nothing is changed or locked until the last reply is in.
"""
