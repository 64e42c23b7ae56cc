"""What the instructor is asked to decide, and what each decision would change."""
