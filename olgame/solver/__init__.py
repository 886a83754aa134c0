"""The perfect adversary: par, review, naive strategies, generation and attack."""
