"""Pictures as lines of styled text. Pure functions, so commands can print them too."""
