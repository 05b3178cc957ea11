"""The words of the screens, in the player's language."""


def tr(text: str, /, **values: object) -> str:
    """Translate a text, and then fill in its `{names}`."""
    return text.format(**values) if values else text


def later(text: str) -> str:
    """Marks a text in a constant for the catalogues. Whoever shows it calls `tr`."""
    return text
