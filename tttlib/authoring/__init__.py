"""The commands that make a course of one's own, and check it."""
