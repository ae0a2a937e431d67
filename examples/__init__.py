"""The recipes, shipped inside the package."""
