"""People, their places and their topics (Virmani, Pillai and Juneja 2017)."""
