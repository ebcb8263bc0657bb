"""Working with no signal: sync, the device's tables, the shells and the service worker."""
