"""Scripts that build what MapTutor ships."""
