# Libraries that know nothing of any dialect.
