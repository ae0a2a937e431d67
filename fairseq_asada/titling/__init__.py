"""From texts to titles, whatever the model. Nothing here imports torch."""
