"""Language models that put students' words into the course's. The judge gives the verdicts."""
