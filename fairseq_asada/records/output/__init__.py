"""Users' files written back with titles: edited in their own format, or converted."""
