"""The map editor that students and authors share."""
