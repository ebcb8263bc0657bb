"""The pages of the closet."""
