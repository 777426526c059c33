"""Influence clusters: a root, and the accounts that its posts reach by retweet and reply."""
