"""Features, the MaxEnt, the team's corrections to it, and its versions."""
