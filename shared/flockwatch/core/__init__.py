"""What every layer uses: arrays, keys, errors, settings, text and threads."""
