"""The rules: panels, learners, bounds, and a game as a list of moves. No I/O."""
