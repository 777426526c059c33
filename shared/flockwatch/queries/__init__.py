"""Every question that a user can ask, answered once for all interfaces."""
