"""The slow checks, which load or play a ruleset several times, so that only `blockgame check` runs them."""
