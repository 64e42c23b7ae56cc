"""A class: collecting its work, reviewing it and reporting on it."""
