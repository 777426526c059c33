"""Ego networks: those whom an account follows, and the follows among them.

`network.ego_members` selects the accounts, and `network.describe_network` is the entry point of the
analysis. `clusters` holds its steps: k-means, spectral clustering, the elbow curve and PCA.
"""
