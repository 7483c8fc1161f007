"""A stand-in for the next release: this one, with one more migration."""
