"""The rules: panels, positions, games and bounds. Nothing here reads or writes anything."""
