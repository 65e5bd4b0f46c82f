"""The teacher's commands. Lessons never import this package."""
