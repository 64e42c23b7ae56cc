"""What is true: courses, concept maps, label matching, verdicts and distances."""
