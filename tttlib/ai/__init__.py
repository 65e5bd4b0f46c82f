"""Players, the solver and game trees."""
