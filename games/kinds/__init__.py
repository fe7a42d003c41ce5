"""One file for each kind of model. Its fields are its file format."""
