"""How far the player has come in a campaign."""
