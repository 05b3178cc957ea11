"""What is kept between runs: settings, records and replays. Every later release must still open these."""


class StorageError(Exception):
    """Something could not be read or kept. The message names the file and the cause."""
