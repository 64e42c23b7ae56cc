"""What people touch: storage, tutoring, the classroom, and the two front ends."""
