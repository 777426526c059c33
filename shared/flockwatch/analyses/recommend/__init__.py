"""Who to follow: for one account from its neighbourhood, for a group from its top-ranked."""
