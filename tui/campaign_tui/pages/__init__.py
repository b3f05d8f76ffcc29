"""The pages of the characters and statistics screens."""
