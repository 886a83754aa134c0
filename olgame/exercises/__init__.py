"""The kinds of exercise, behind one interface: moves in; state, score and par out."""
