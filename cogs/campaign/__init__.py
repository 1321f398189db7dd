"""Running a campaign: its set-up, its downtime, and the messages that the bot starts."""
