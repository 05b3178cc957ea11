"""Rating a piece set by many games of the bot: how hard it is, which pieces hurt, and what board suits it."""
