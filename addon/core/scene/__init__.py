"""What a scene is made of, as typed values."""
