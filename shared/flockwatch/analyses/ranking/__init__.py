"""Ranks accounts by who links to them.

The one module is `pagerank`. Its entry point `pagerank` ranks a whole graph, and
`community_pagerank` ranks the members of each community.
"""
