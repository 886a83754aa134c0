"""What comes with olgame beside the campaign: two ready packs and one real data table."""
