"""What every game is made of: chance, time, actions, questions and a rulebook."""
