"""The tables of store.toml that belong to the features of the desk."""
