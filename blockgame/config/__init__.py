"""Reading, locating and writing TOML, and reporting its problems. Rulesets and settings both use it."""
