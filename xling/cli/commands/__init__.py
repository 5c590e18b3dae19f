"""Each module here is a command. Heavy imports go inside the function, to keep `--help` quick."""
