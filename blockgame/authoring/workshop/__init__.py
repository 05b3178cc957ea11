"""The workshop's editing model. Its document is the TOML text itself, and each edit is a small change to that."""
