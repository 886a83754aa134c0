"""All that a player can do, and the words for it. The app and plain mode only show it."""
