"""What an instructor does: checking, packing and grading."""
