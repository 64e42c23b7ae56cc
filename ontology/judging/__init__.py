"""What a link says in the course's terms, and what the course makes of it."""
