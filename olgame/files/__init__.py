"""Reading and writing: puzzles, packs, hand-ins, progress and data tables."""
