"""The perfect adversary: par, review, rematch, naive strategies, generation and attack."""
