"""How each event changes the game. `projections.evolve` is the way in."""
