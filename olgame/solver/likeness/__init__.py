"""Does a class predict like a built-in learner? The same games decide it on every machine."""
