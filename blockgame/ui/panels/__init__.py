"""Parts of a picture that several views show."""
