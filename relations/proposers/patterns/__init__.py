"""The pattern proposer: readable word patterns, matched along the dependency tree."""
