"""What every stage shares: geometry, the scene, problems, files, the cache and the workers."""
