def pytest_collection_modifyitems(items):
    """JAX goes last, since its threads would make a later `fork` unsafe."""
    items.sort(key=lambda item: "jax" in item.name or "jax" in item.path.name)
